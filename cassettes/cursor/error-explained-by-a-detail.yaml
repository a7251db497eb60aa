version: 1
provider: cursor
about: The message is often just Error, and a detail gives the reason, in an end frame or under a status.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features:
- presets
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: INVALID_REQUEST
    retryable: false
    params:
      detail: 'Bad: Odd: Very.'
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: MODEL_NOT_FOUND
    params:
      status: 400
      detail: Blocked
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      end {"error":{"code":"resource_exhausted","message":"Error","details":[{"type":"aiserver.v1.ErrorDetails","value":"EikKB1N0b3BwZWQSHllvdSBoYXZlIGhpdCB5b3VyIHVzYWdlIGxpbWl0Lg"}]}}
- step: 1
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      end {"error":{"code":"invalid_argument","message":"Bad","details":[{"type":"aiserver.v1.ErrorDetails","value":"EgwKA09kZBIFVmVyeS4"}]}}
- step: 2
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"code":"invalid_argument","message":"Error","details":[{"type":"aiserver.v1.ErrorDetails","value":"CDoSCQoHQmxvY2tlZA"}]}
...
