version: 1
provider: devin
about: Claude models end a whole answer with stop reason 4.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: claude-opus-5-high
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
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
      delta_text: "Fine."
      stop_reason: MIN_LOG_PROB
      end {}
...
