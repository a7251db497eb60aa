version: 1
provider: ollama-native
about: Neither the key nor a secret header goes to a loopback server.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
config:
  headers:
    X-Api-Key: '{key}'
    X-Team: blue
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Local?
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    headers:
      authorization: null
      x-api-key: null
      x-team: blue
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Yes"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 429
