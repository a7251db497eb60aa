version: 1
provider: devin
about: Field 9 is the thinking, and field 3 the answer.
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
    text: Four.
    reasoning: Two and two.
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
      delta_thinking: "Two and"
      delta_thinking: " two."
      delta_text: "Four."
      stop_reason: STOP
      end {}
    completeAt: 64
