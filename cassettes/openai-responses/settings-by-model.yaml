version: 1
provider: openai-responses
about: Each list of models in the config takes away its own settings, and no others.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
config:
  noSamplingWhileReasoningModels:
  - b
  noSamplingModels:
  - c
  noReasoningModels:
  - c
  reasoningEffortMap:
    none: none
  modelReasoningEfforts:
    b:
    - low
    - high
steps:
- request:
    model: b
    messages:
    - role: user
      content: Hello?
    temperature: 0.5
    reasoning:
      effort: none
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: b
    messages:
    - role: user
      content: Hello?
    temperature: 0.5
    reasoning:
      effort: medium
      summary: detailed
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: c
    messages:
    - role: user
      content: Hello?
    temperature: 0.5
    maxTokens: 1
    reasoning:
      effort: low
      summary: auto
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/responses
  must:
    json:
      temperature: 0.5
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
- step: 1
  request:
    method: POST
    path: /v1/responses
  must:
    json:
      temperature: null
      reasoning:
        effort: low
        summary: detailed
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
- step: 2
  request:
    method: POST
    path: /v1/responses
  must:
    json:
      temperature: null
      reasoning: null
      include: null
      max_output_tokens: 1
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
...
