version: 1
provider: ollama-native
about: Ollama reads sampling settings from options alone.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Ready?
    topP: 0.5
    topK: 20
    seed: 7
    stop:
    - END
    presencePenalty: 0.25
    frequencyPenalty: 0.75
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      options:
        top_p: 0.5
        top_k: 20
        seed: 7
        stop:
        - END
        presence_penalty: 0.25
        frequency_penalty: 0.75
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Yes"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 429
