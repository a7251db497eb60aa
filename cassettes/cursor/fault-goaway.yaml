version: 1
provider: cursor
about: GOAWAY ends the connection in mid-answer.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error:
    - STREAM_TRUNCATED
    - PROTOCOL_ERROR
    - CONNECTION_FAILED
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { thinking_delta { text: "Hm." } }
      interaction_update { text_delta { text: "So" } }
      interaction_update { token_delta { tokens: 1 } }
    ending: goaway
