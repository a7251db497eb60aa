version: 1
provider: anthropic
about: A prompt that does not fit.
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
    error: CONTEXT_LENGTH_EXCEEDED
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
        "message": "prompt is too long: 210000 tokens > 200000 maximum"
       }
      }
...
