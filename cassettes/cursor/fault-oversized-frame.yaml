version: 1
provider: cursor
about: A frame claims 4 GiB. It is refused from its prefix, without waiting for the bytes.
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
      # not a whole frame: b'\x00\xff\xff\xff\xff'
      raw AP////8=
    ending: stall
