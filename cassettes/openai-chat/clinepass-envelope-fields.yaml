version: 1
provider: openai-chat
about: The envelope may hold the usage, or say that the call failed.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  preset: clinepass
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    text: Yes.
    usage:
      inputTokens: 9
      outputTokens: 2
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    text: ''
    error: SERVER_ERROR
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: application/json
    body: |
      {"success":true,"data":{"choices":[{"message":{"content":"Yes."},"finish_reason":"stop"}]},"usage":{"prompt_tokens":9,"completion_tokens":2}}
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: application/json
    body: |
      {"success":false,"data":{"choices":[{"message":{"content":"Yes."},"finish_reason":"stop"}]}}
...
