version: 1
provider: devin
about: Stop reason 3 is the output limit.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    maxTokens: 2
  expect:
    text: Once upon
    finish: length
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_text: "Once upon"
      stop_reason: MAX_TOKENS
      end {}
    completeAt: 42
