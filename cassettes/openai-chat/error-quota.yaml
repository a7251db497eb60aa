version: 1
provider: openai-chat
about: A 429 that means that the credit is used up.
provenance:
  kind: authored
  source: the Chat Completions protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
    retryable: false
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    status: 429
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "message": "You have used up your quota.",
        "type": "insufficient_quota",
        "param": null,
        "code": "insufficient_quota"
       }
      }
...
