version: 1
provider: cursor
about: resource_exhausted for a used-up quota is not worth a retry.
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
    error: QUOTA_EXCEEDED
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
      end {"error":{"code":"resource_exhausted","message":"Your monthly quota is used up."}}
...
