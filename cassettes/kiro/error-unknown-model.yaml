version: 1
provider: kiro
about: 400 with the reason INVALID_MODEL_ID.
provenance:
  kind: authored
  source: a description of the unofficial protocol
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: MODEL_NOT_FOUND
exchanges:
- request:
    method: POST
    path: /
  response:
    status: 400
    headers:
      content-type: application/x-amz-json-1.0
      retry-after: '0'
    body: |-
      {"__type":"com.amazon.aws.codewhisperer#ValidationException","message":"No.","reason":"INVALID_MODEL_ID"}
