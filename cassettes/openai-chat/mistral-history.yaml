version: 1
provider: openai-chat
about: Mistral needs short call ids, and no user message right after a tool's.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  preset: mistral
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Show me Paris and Rome.
    - role: assistant
      content:
      - type: tool_call
        id: call_1
        name: get_weather
        arguments:
          city: Paris
      - type: tool_call
        id: call_2
        name: get_weather
        arguments:
          city: Rome
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content:
        - type: text
          text: A photo
        - type: image
          url: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==
    - role: user
      content: And be quick.
    - role: tool
      content:
      - type: tool_result
        id: call_2
        content: 21 C
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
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
      - role: user
      - role: assistant
      - role: tool
      - role: tool
      - role: assistant
      - role: user
      - role: user
    lacks:
    - call_1
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
