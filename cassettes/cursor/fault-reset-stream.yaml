version: 1
provider: cursor
about: RST_STREAM that the client did not ask for is no success. On HTTP/1.1 it is a TCP reset.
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
      interaction_update { text_delta { text: "So" } }
    ending: reset
