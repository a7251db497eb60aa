version: 1
provider: cursor
about: resource_exhausted with a size cue is the request's fault.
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
    error: INVALID_REQUEST
    retryable: false
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      end {"error":{"code":"resource_exhausted","message":"Too many tools in the request."}}
...
