version: 1
provider: kiro
about: 429 with the reason INSUFFICIENT_MODEL_CAPACITY.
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
    error:
    - SERVER_ERROR
    - RATE_LIMITED
exchanges:
- request:
    method: POST
    path: /
  response:
    status: 429
    headers:
      content-type: application/x-amz-json-1.0
      retry-after: '0'
    body: |-
      {"__type":"com.amazon.aws.codewhisperer#ThrottlingException","message":"No.","reason":"INSUFFICIENT_MODEL_CAPACITY"}
