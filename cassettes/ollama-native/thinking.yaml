version: 1
provider: ollama-native
about: Thinking comes in a field of its own, and one record may hold its end and the first text.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: What is 17 + 25?
    reasoning:
      effort: high
  expect:
    text: It is 42.
    reasoning: 17 + 25 is 42.
    parts:
    - type: thinking
    - type: text
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      think: '*'
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","thinking":"17 + 25"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"It is","thinking":" is 42."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":" 42."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 590
