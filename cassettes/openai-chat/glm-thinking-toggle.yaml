version: 1
provider: openai-chat
about: GLM's own host takes a toggle, off up to low.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  preset: glm-bigmodel
steps:
- request:
    model: glm-5[1m]
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
- request:
    model: glm-5[1m]
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      thinking:
        type: disabled
      model: glm-5
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      thinking:
        type: enabled
      reasoning_effort: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
