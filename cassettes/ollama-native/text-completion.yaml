version: 1
provider: ollama-native
about: A prompt goes raw to /api/generate, whose records have response in place of a message.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    prompt: one, two,
  expect:
    text: ' three, four'
    finish: stop
    usage:
      inputTokens: 12
      outputTokens: 5
exchanges:
- request:
    method: POST
    path: /api/generate
  must:
    json:
      raw: true
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","response":" three,","done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","response":" four","done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","response":"","done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 347
