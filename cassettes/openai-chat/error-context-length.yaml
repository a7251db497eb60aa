version: 1
provider: openai-chat
about: The prompt is too long.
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
    error: CONTEXT_LENGTH_EXCEEDED
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    status: 400
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "message": "The messages take 9000 tokens, and the model has room for 8192.",
        "type": "invalid_request_error",
        "param": null,
        "code": "context_length_exceeded"
       }
      }
...
