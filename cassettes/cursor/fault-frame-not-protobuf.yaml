version: 1
provider: cursor
about: A frame that is no message is an error, not a gap in the answer.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "So" } }
      # The bytes are not a valid ocx.cursor.AgentServerMessage.
      raw AAAAAAcKf3Nob3J0
      interaction_update { turn_ended { } }
      end {}
...
