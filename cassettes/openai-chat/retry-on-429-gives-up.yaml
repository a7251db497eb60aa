version: 1
provider: openai-chat
about: The attempts run out.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  retryOn429:
    attempts: 2
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    error: RATE_LIMITED
    requests: 3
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
        "message": "Slow down.",
        "type": "requests",
        "param": null,
        "code": "rate_limit_exceeded"
       }
      }
...
