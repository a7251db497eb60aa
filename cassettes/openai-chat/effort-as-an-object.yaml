version: 1
provider: openai-chat
about: A gateway takes the effort in an object, and some models only a switch.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  reasoningWireFormat: gateway-object
  thinkingToggleModels:
  - t
  promptCacheKey: true
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: none
    promptCacheKey: k
    stream: false
  expect:
    text: Fine.
    finish: stop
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
    model: test-model
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: odd
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: t
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: t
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
    model: t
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
    model: t
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: t
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: medium
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      reasoning:
        enabled: false
      prompt_cache_key: k
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      reasoning:
        enabled: true
        effort: high
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
- step: 2
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      reasoning: null
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
- step: 3
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      thinking: null
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
- step: 4
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      thinking:
        type: disabled
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
- step: 5
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      thinking:
        type: disabled
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
- step: 6
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      thinking:
        type: disabled
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
- step: 7
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      thinking:
        type: enabled
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
...
