version: 1
provider: ollama-native
about: A model that the config lists as not reasoning is told not to, and another may have labels of its own.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
config:
  noReasoningModels:
  - test-*
  modelReasoningEffortMap:
    own:
      deep: high
  modelReasoningEfforts:
    bare: []
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: own
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: deep
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: bare
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      think: false
  response:
    headers:
      content-type: application/json
    body: |
      {"message":{"role":"assistant","content":"Fine."},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
- step: 1
  request:
    method: POST
    path: /api/chat
  must:
    json:
      think: high
  response:
    headers:
      content-type: application/json
    body: |
      {"message":{"role":"assistant","content":"Fine."},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
- step: 2
  request:
    method: POST
    path: /api/chat
  must:
    json:
      think: null
  response:
    headers:
      content-type: application/json
    body: |
      {"message":{"role":"assistant","content":"Fine."},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
...
