version: 1
provider: openai-chat
about: Codex's claim to be GPT is rewritten in system and developer text, and never in the user's.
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
    - role: system
      content: You are Codex, a coding agent based on GPT-5. Be careful.
    - role: developer
      content: You are Codex, an agent based on GPT-6.1.
    - role: user
      content: You are Codex, a coding agent based on GPT-5.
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
        content: You are a coding agent*test-model* Be careful.
      - role: system
        content: You are a coding agent*
      - role: user
        content: You are Codex, a coding agent based on GPT-5.
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
