version: 1
provider: cursor
about: The connection drops after the end frame. Cursor's SDK reports that, so either ending will do.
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
    text: Over.
    finish: stop
    error: [STREAM_TRUNCATED, PROTOCOL_ERROR, CONNECTION_FAILED]
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Over." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
    ending: cut
