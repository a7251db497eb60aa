version: 1
provider: kiro
about: 400 with the reason CONTENT_LENGTH_EXCEEDS_THRESHOLD.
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
    error: CONTEXT_LENGTH_EXCEEDED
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
      {"__type":"com.amazon.aws.codewhisperer#ValidationException","message":"No.","reason":"CONTENT_LENGTH_EXCEEDS_THRESHOLD"}
