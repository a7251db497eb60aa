version: 1
provider: openai-chat
about: 'The sentinel is enough: no finish reason comes.'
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
    text: Enough.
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

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Enough."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[],"usage":{"prompt_tokens":4,"completion_tokens":2,"total_tokens":6}}

      data: [DONE]

    completeAt: 560
