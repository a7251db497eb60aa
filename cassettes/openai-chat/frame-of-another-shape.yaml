version: 1
provider: openai-chat
about: A frame that is no object is noise. An object whose choices are of the wrong type may have held text.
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
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: null

      data: {"choices":[{"index":0,"delta":{"content":"Yes."},"finish_reason":null}]}

      data: "ping"

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 172
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"content":"Ye"},"finish_reason":null}]}

      data: {"choices":"s."}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

...
