version: 1
provider: openai-chat
about: A JSON schema becomes response_format.
provenance:
  kind: authored
  source: the Chat Completions protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    responseFormat:
      type: json_schema
      schema:
        type: object
        properties:
          n:
            type: integer
  expect:
    text: '{"n":1}'
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      response_format:
        type: json_schema
        json_schema:
          name: '*'
          schema:
            properties:
              n:
                type: integer
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"{\"n\":1}"},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 526
