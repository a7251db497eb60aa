version: 1
provider: devin
about: The end frame can fail a turn whose stop reason has come.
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
    text: So
    error: SERVER_ERROR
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
      delta_text: "So"
      stop_reason: STOP
      end {"error":{"code":"internal","message":"an internal error occurred (trace ID: 5f3a9c0d)"}}
    completeAt: 122
