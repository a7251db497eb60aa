version: 1
provider: ollama-native
about: A full queue is a 503.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Hello?
  expect:
    error: SERVER_ERROR
    retryable: true
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    status: 503
    headers:
      content-type: application/json; charset=utf-8
    body: '{"error":"server busy, please try again.  maximum pending requests exceeded"}'
