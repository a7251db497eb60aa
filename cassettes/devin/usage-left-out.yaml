version: 1
provider: devin
about: A count that a later frame leaves out keeps its value.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features: [presets]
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
      inputTokens: 20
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
      usage { input_tokens: 20 }
      delta_text: "Fine."
      usage { input_tokens: 20 output_tokens: 1 }
      stop_reason: STOP
      usage { output_tokens: 2 }
      end {}
    completeAt: 55
