version: 1
provider: devin
about: A key that is a bare JWT gets the prefix of a session token.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
config:
  apiKey: eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRlIHVwIn0.bWFkZSB1cA
steps:
- request:
    model: swe-1-6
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
  must:
    json:
      metadata:
        api_key: devin-session-token$eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRlIHVwIn0.bWFkZSB1cA
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_text: "Fine."
      stop_reason: STOP
      usage { input_tokens: 9 output_tokens: 2 }
      end {}
...
