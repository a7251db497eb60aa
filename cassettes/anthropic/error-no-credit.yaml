version: 1
provider: anthropic
about: Used-up credit comes as a 400.
provenance:
  kind: authored
  source: the Messages protocol
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
    retryable: false
exchanges:
- request:
    method: POST
    path: /v1/messages
  response:
    status: 400
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "type": "error",
       "error": {
        "type": "invalid_request_error",
        "message": "Your credit balance is too low to access the API."
       }
      }
...
