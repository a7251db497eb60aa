version: 1
provider: cursor
about: The body ends inside a frame.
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
      # not a whole frame: b'\x00\x00\x00\x00\x17\n\x15\n\x13\n\x11 '
      raw AAAAABcKFQoTChEg
...
