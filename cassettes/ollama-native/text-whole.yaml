version: 1
provider: ollama-native
about: Ollama streams unless stream is false, so it must be sent.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Name a prime.
    stream: false
  expect:
    text: Seven.
    finish: stop
    usage:
      inputTokens: 9
      outputTokens: 3
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      stream: false
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Seven."},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":9,"eval_count":3}'
