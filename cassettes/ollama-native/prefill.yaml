version: 1
provider: ollama-native
about: A last assistant message is continued, and the events do not repeat it.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: The capital of Peru?
    assistantPrefill: It is
  expect:
    text: ' Lima.'
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      messages:
      - role: user
      - role: assistant
        content: It is
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":" Lima."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 317
