version: 1
provider: openai-chat
about: A result's image leaves a marker, and follows the whole round in a user message, ahead of held messages.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
features: [presets]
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
        content: ''
      - role: tool
        content: |-
          A photo
          [image]
      - role: tool
        content: 21 C
      - role: user
        content:
        - type: text
        - type: image_url
          image_url:
            url: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==
      - role: user
        content: And be quick.
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
