version: 1
provider: cursor
about: After turn_ended the body closes with no end frame. The answer is whole and the stream is not, so either ending
  will do.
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
    text: All said.
    finish: stop
    error: [STREAM_TRUNCATED, PROTOCOL_ERROR]
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "All" } }
      interaction_update { text_delta { text: " said." } }
      interaction_update { turn_ended { } }
    completeAt: 40
