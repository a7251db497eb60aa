version: 1
provider: ollama-native
about: The installed models.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- op: listModels
  expect:
    models:
    - qwen3:4b
    - team/coder:latest
exchanges:
- request:
    method: GET
    path: /api/tags
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"models":[{"name":"qwen3:4b","model":"qwen3:4b","modified_at":"2027-01-01T00:00:00Z","size":2497293931,"details":{"format":"gguf"}},{"name":"team/coder:latest","model":"team/coder:latest","modified_at":"2027-01-01T00:00:00Z","size":2497293931,"details":{"format":"gguf"}}]}'
