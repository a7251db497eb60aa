version: 1
provider: devin
about: A stop reason that nobody knows is no normal stop.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: incomplete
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
      stop_reason: 99
      end {}
    completeAt: 38
