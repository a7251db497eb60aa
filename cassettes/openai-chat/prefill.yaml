version: 1
provider: openai-chat
about: vLLM continues a trailing assistant message when told to.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  preset: vllm
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    assistantPrefill: The sky is
  expect:
    text: ' blue.'
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      continue_final_message: true
      messages:
      - role: user
      - role: assistant
        content: The sky is
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":" blue."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 523
