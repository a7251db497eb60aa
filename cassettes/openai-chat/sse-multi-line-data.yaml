version: 1
provider: openai-chat
about: One event's JSON spans several data fields.
level: recommended
provenance:
  kind: authored
  source: the Chat Completions protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Joined.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model",
      data: "choices":[{"index":0,"delta":{"content":"Joined."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 531
