version: 1
provider: openai-chat
about: A raw prompt goes to /completions.
provenance:
  kind: authored
  source: the Chat Completions protocol
steps:
- request:
    model: test-model
    prompt: The sky is
  expect:
    text: ' blue.'
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"text_completion","created":1800000000,"model":"test-model","choices":[{"index":0,"text":" blue","finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"text_completion","created":1800000000,"model":"test-model","choices":[{"index":0,"text":".","finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 308
