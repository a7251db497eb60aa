version: 1
provider: devin
about: Empty frames come before the answer, and several fields may share one frame.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
    usage:
      inputTokens: 4
      outputTokens: 2
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      empty
      message_id: "bot-1"
      message_id: "bot-1"
      delta_text: "Fine." stop_reason: STOP usage { input_tokens: 4 output_tokens: 2 }
      end {}
    completeAt: 56
