version: 1
provider: kiro
about: An error body comes with the status 200.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: INVALID_REQUEST
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/x-amz-json-1.0
    body: '{"__type":"ValidationException","message":"Improperly formed request."}'
