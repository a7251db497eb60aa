version: 1
provider: openai-chat
about: With retryOn429, the request is sent again until it is taken.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  retryOn429: {}
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
    requests: 3
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    status: 429
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "message": "Slow down.",
        "type": "requests",
        "param": null,
        "code": "rate_limit_exceeded"
       }
      }
- request:
    method: POST
    path: /v1/chat/completions
  response:
    status: 429
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "message": "Slow down.",
        "type": "requests",
        "param": null,
        "code": "rate_limit_exceeded"
       }
      }
- request:
    method: POST
    path: /v1/chat/completions
  must:
    headers:
      authorization: Bearer {key}
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
