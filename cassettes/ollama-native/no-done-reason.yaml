version: 1
provider: ollama-native
about: Older servers send no done_reason, and newer ones add fields.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Still fine?
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Yes."},"done":false,"logprobs":[{"token":"Yes.","logprob":-0.1}],"remote_host":"https://ollama.com:443"}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 378
