version: 1
provider: openai-chat
about: A used-up quota is not retried.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  retryOn429: {}
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
    requests: 1
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    status: 429
    headers:
      content-type: application/json
    body: |
      {
       "error": {
        "message": "No credit.",
        "type": "insufficient_quota",
        "param": null,
        "code": "insufficient_quota"
       }
      }
...
