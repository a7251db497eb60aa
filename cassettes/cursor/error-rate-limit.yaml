version: 1
provider: cursor
about: resource_exhausted with the wording of a rate limit.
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
    text: ''
    error: RATE_LIMITED
    retryable: true
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      end {"error":{"code":"resource_exhausted","message":"Rate limit reached: too many requests."}}
...
