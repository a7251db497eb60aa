version: 1
provider: openai-chat
about: Groq's 413 is a rate limit that the same request cannot pass.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    error: RATE_LIMITED
    retryable: false
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    status: 413
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "message": "Request too large for the minute's budget.",
        "type": "tokens",
        "param": null,
        "code": "rate_limit_exceeded"
       }
      }
...
