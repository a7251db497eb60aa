version: 1
provider: openai-chat
about: ClinePass takes an effort object with the tier unchanged, and sends `reasoning`.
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
    reasoning:
      effort: xhigh
  expect:
    text: Yes.
    reasoning: Hm.
    finish: stop
    usage:
      inputTokens: 7
      outputTokens: 5
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      reasoning:
        enabled: true
        effort: xhigh
      reasoning_effort: null
      stream_options:
        include_usage: true
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"reasoning":"Hm."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Yes."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[],"usage":{"prompt_tokens":7,"completion_tokens":5,"total_tokens":12}}

      data: [DONE]

    completeAt: 696
