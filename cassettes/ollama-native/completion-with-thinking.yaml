version: 1
provider: ollama-native
about: A completion has its reasoning in a field of the record itself.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
steps:
- request:
    model: test-model
    prompt: Once
  expect:
    text: ' upon'
    reasoning: Hm.
exchanges:
- request:
    method: POST
    path: /api/generate
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"thinking":"Hm.","response":"","done":false}
      {"response":" upon","done":true,"done_reason":"stop"}
    completeAt: 99
