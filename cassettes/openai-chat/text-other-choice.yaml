version: 1
provider: openai-chat
about: Only the first choice is the answer, wherever it stands.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
features:
- presets
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"content":"Yes"},"finish_reason":null}]}

      data: {"choices":[{"index":1,"delta":{"content":"No."},"finish_reason":null}]}

      data: {"choices":[{"index":1,"delta":{"content":"No."},"finish_reason":"length"},{"index":0,"delta":{"content":"."},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 299
