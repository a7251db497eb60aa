version: 1
provider: anthropic
about: What each effort and summary becomes depends on the model.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
config:
  noReasoningModels:
  - plain
  modelMaxOutputTokens:
    plain: 50000
    large: 50000
  modelReasoningEfforts:
    ladder:
    - medium
  modelReasoningEffortMap:
    claude-opus-5:
      xhigh: deep
steps:
- request:
    model: claude-opus-4-7
    messages:
    - role: user
      content: Hello?
    reasoning:
      summary: auto
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      summary: auto
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      summary: none
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: none
    maxTokens: 100
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: minimal
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: xhigh
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: none
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: plain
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
    model: large
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: max
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: ladder
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: minimal
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/messages
  must:
    json:
      thinking: null
      output_config: null
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 1
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      thinking:
        type: adaptive
        display: summarized
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 2
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      thinking: null
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 3
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      output_config:
        effort: low
      max_tokens: 100
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 4
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      output_config:
        effort: low
      max_tokens: 12288
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 5
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      output_config:
        effort: deep
      max_tokens: 16384
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 6
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      thinking: null
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 7
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      thinking: null
      max_tokens: 50000
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 8
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      thinking:
        budget_tokens: 32000
      max_tokens: 50000
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 9
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      thinking:
        budget_tokens: 8192
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
...
