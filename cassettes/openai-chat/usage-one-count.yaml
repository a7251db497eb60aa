version: 1
provider: openai-chat
about: A server may give only one count, or an empty usage after the real one.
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
    text: Yes.
    usage:
      inputTokens: 0
      outputTokens: 2
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    usage:
      inputTokens: 9
      outputTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"content":"Yes."},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: {"choices":[],"usage":{"completion_tokens":2}}

      data: {"choices":[],"usage":{}}

      data: [DONE]

    completeAt: 146
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: {"choices":[],"usage":{"prompt_tokens":9}}

      data: [DONE]

    completeAt: 65
