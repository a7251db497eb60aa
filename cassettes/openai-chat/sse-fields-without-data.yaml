version: 1
provider: openai-chat
about: Blocks with only a retry field, an id or a comment dispatch nothing.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Still here.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      retry: 3000

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      id: 7

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Still"},"finish_reason":null}]}

      : processing

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":" here."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 732
