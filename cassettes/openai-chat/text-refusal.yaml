version: 1
provider: openai-chat
about: Refusal text is text.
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
    text: I cannot help with that.
    finish: [stop, content_filter]
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":null,"refusal":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"refusal":"I cannot "},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"refusal":"help with that."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 726
