version: 1
provider: devin
about: Any frame may be compressed, the end frame too.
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
    text: Grüße, 世界
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
      connect-content-encoding: gzip
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      gzip delta_text: "Grüße, "
      delta_text: "世界"
      gzip stop_reason: STOP
      gzip end {}
    completeAt: 115
