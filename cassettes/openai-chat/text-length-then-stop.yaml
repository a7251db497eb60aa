version: 1
provider: openai-chat
about: A later stop does not hide that the limit ended the answer.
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
    text: Once
    finish: length
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"content":"Once"},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"length"}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 148
