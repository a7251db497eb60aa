version: 1
provider: openai-chat
about: A limit on tokens a minute is no context overflow.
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
    error: RATE_LIMITED
    retryable: true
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
        "message": "Too many tokens per minute: reduce the length of the messages.",
        "type": "tokens",
        "param": null,
        "code": "rate_limit_exceeded"
       }
      }
...
