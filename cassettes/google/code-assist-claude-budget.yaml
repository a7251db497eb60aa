version: 1
provider: google
about: Claude's budget stays below the caller's output limit, and a limit with no room for one turns thinking off.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: max
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    maxTokens: 5000
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    maxTokens: 1025
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    maxTokens: 1024
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: none
    maxTokens: 5000
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    maxTokens: 5000
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-4-6-thinking
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 64000
          thinkingConfig:
            thinkingBudget: 32000
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

- step: 1
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 5000
          thinkingConfig:
            thinkingBudget: 2500
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

- step: 2
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 1025
          thinkingConfig:
            thinkingBudget: 1024
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

- step: 3
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 1024
          thinkingConfig: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

- step: 4
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 5000
          thinkingConfig: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

- step: 5
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 5000
          thinkingConfig: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

- step: 6
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 64000
          thinkingConfig:
            thinkingBudget: 1024
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

...
