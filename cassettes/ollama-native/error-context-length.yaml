version: 1
provider: ollama-native
about: A 400 that names the context length has its own code.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: A long text.
  expect:
    error: CONTEXT_LENGTH_EXCEEDED
    retryable: false
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    status: 400
    headers:
      content-type: application/json; charset=utf-8
    body: '{"error":"the input length exceeds the context length"}'
