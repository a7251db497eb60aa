version: 1
provider: ollama-native
about: A load of the model is no answer, and a count of zero is left out.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    finish: incomplete
    usage:
      inputTokens: 9
      outputTokens: 0
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"message":{"role":"assistant","content":""},"done":true,"done_reason":"load","prompt_eval_count":9}
    completeAt: 100
