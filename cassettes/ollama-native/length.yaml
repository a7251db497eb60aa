version: 1
provider: ollama-native
about: done_reason names the token limit.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Tell a story.
    maxTokens: 2
  expect:
    text: Once upon
    finish: length
    reason: length
    usage:
      inputTokens: 12
      outputTokens: 2
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Once"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":" upon"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"length","total_duration":90000000,"prompt_eval_count":12,"eval_count":2}
    completeAt: 436
