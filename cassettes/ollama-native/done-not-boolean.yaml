version: 1
provider: ollama-native
about: Only the boolean true ends a turn.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Done?
  expect:
    text: Yes.
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Yes."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":"false","done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
...
