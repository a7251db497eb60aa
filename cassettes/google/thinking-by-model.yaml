version: 1
provider: google
about: What each effort and summary becomes depends on the model.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  noReasoningModels:
  - '*-plain'
  modelReasoningEfforts:
    own:
    - low
    - xhigh
    - max
  modelReasoningEffortMap:
    own:
      low: brief
      medium: __omit__
steps:
- request:
    model: models/gemini-2.5-pro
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
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: ultra
      summary: none
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: gemini-3-flash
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
    model: gemini-3-pro
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: medium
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
      effort: xhigh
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
      effort: max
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
      effort: low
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
      effort: medium
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: gemini-3-plain
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    seed: 1
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: gemini-1.5-pro
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    seed: 1
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: gemini-3-pro-image
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    seed: 1
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-pro:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingBudget: 128
          includeThoughts: null
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingBudget: 24576
          includeThoughts: null
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 2
  request:
    method: POST
    path: /v1beta/models/gemini-3-flash:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingLevel: minimal
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 3
  request:
    method: POST
    path: /v1beta/models/gemini-3-pro:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingLevel: low
          includeThoughts: true
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 4
  request:
    method: POST
    path: /v1beta/models/own:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingLevel: high
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 5
  request:
    method: POST
    path: /v1beta/models/own:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingLevel: high
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 6
  request:
    method: POST
    path: /v1beta/models/own:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingLevel: brief
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 7
  request:
    method: POST
    path: /v1beta/models/own:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingLevel: null
          includeThoughts: true
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 8
  request:
    method: POST
    path: /v1beta/models/gemini-3-plain:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig: null
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 9
  request:
    method: POST
    path: /v1beta/models/gemini-1.5-pro:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig: null
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 10
  request:
    method: POST
    path: /v1beta/models/gemini-3-pro-image:generateContent
  must:
    json:
      generationConfig:
        thinkingConfig: null
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
...
