version: 1
provider: kiro
about: Three sends at most.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: RATE_LIMITED
    requests: 3
exchanges:
- request:
    method: POST
    path: /
  response:
    status: 429
    headers:
      content-type: application/x-amz-json-1.0
      retry-after: '0'
    body: '{"__type":"ThrottlingException","message":"Slow down."}'
