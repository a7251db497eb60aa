version: 1
provider: openai-chat
about: OpenRouter ends a failed answer with the finish reason `error`, and then the sentinel.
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
    text: So
    error: SERVER_ERROR
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"So"},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"error"}]}

      data: [DONE]

    completeAt: 520
