version: 1
provider: openai-chat
about: An error event need not be JSON.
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
    text: Ye
    error: SERVER_ERROR
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"content":"Ye"},"finish_reason":null}]}

      event: error
      data: Upstream failed.

      data: [DONE]

...
