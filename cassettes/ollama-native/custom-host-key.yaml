version: 1
provider: ollama-native
about: Any other host gets the key over https.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
config:
  baseUrl: https://gpu.example/api
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Remote?
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    headers:
      authorization: Bearer {key}
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Yes"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 429
