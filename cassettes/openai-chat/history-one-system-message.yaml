version: 1
provider: openai-chat
about: Many chat templates take one system message, at the start.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  singleLeadingSystemMessage: true
steps:
- request:
    model: test-model
    messages:
    - role: system
      content: One.
    - role: user
      content: Hello?
    - role: assistant
      content: Yes.
    - role: developer
      content: Two.
    - role: user
      content: And?
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      messages:
      - role: system
        content: One.*Two.
      - role: user
      - role: assistant
      - role: user
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
...
