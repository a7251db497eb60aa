version: 1
provider: openai-chat
about: At OpenAI's own host, a reasoning model gets max_completion_tokens and no sampling.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  baseUrl: https://api.openai.com/v1
steps:
- request:
    model: gpt-5.5
    messages:
    - role: user
      content: Hello?
    maxTokens: 100
    temperature: 0.2
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    headers:
      host: api.openai.com
      authorization: Bearer {key}
    json:
      max_completion_tokens: 100
      max_tokens: null
      temperature: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
