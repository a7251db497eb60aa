version: 1
provider: kiro
about: 403 with the reason UNKNOWN.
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
    error: UNAUTHORIZED
exchanges:
- request:
    method: POST
    path: /
  response:
    status: 403
    headers:
      content-type: application/x-amz-json-1.0
      retry-after: '0'
    body: '{"__type":"com.amazon.aws.codewhisperer#AccessDeniedException","message":"No.","reason":"UNKNOWN"}'
