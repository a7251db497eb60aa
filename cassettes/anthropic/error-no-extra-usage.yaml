version: 1
provider: anthropic
about: A 429 that means that credit is used up.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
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
    status: 429
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "type": "error",
       "error": {
        "type": "rate_limit_error",
        "message": "You are out of extra usage."
       }
      }
...
