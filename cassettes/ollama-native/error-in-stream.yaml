version: 1
provider: ollama-native
about: A failure after the headers is a line of its own under status 200.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Go on.
  expect:
    text: So far
    error: SERVER_ERROR
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"So far"},"done":false}
      {"error":"an error was encountered while running the model: unexpected EOF"}
...
