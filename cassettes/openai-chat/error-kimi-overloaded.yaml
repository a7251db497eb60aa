version: 1
provider: openai-chat
about: Kimi reports overload as 429.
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
    error: SERVER_ERROR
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
        "message": "Try later.",
        "type": "engine_overloaded_error",
        "param": null,
        "code": null
       }
      }
...
