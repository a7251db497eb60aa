version: 1
provider: ollama-native
about: 'An unstreamed body that says done: false is not a whole answer.'
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Tell a story.
    stream: false
  expect:
    text: Once
    error:
    - STREAM_TRUNCATED
    - PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Once"},"done":false}'
