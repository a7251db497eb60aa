version: 1
provider: cursor
about: The reason is in a protobuf detail.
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
    text: ''
    error: MODEL_NOT_FOUND
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      end {"error":{"code":"not_found","message":"Error","details":[{"type":"aiserver.v1.ErrorDetails","value":"CAUSJwoOQmFkIG1vZGVsIG5hbWUSFU5vIG1vZGVsIGhhcyB0aGlzIGlkLg"}]}}
...
