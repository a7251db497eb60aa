version: 1
provider: openai-chat
about: Each list of models in the config takes away its own settings, and no others.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  modelIdSuffix: '[1m]'
  noStopOrPenaltyModels:
  - a
  noSamplingWhileReasoningModels:
  - b
  maxCompletionTokensModels:
  - b
  noSamplingModels:
  - c
  noReasoningModels:
  - c
  maxTools: 1
  parallelToolCalls: false
  promptCacheKey: false
  prefillStyle: trailing
steps:
- request:
    model: a[1m]
    messages:
    - role: user
      content: Hello?
    stop:
    - x
    temperature: 0.5
    presencePenalty: 0.5
    topK: 3
    promptCacheKey: k
    maxTokens: 9
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: b
    messages:
    - role: user
      content: Hello?
    stop:
    - x
    temperature: 0.5
    reasoning:
      effort: none
    maxTokens: 9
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
      effort: low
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
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    parallelToolCalls: false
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
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    - name: f
      description: Does it.
      parameters: {}
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    prompt: Once
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    prompt: Once
    responseFormat:
      type: json_object
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    prompt: Once
    assistantPrefill: a
  expect:
    error: UNSUPPORTED
    requests: 0
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      model: a
      stop: null
      presence_penalty: null
      temperature: 0.5
      top_k: 3
      prompt_cache_key: null
      max_tokens: 9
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
      stop:
      - x
      temperature: 0.5
      max_completion_tokens: 9
      max_tokens: null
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
      temperature: null
      reasoning_effort: low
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
      temperature: null
      parallel_tool_calls: null
      reasoning_effort: null
      tools:
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
...
