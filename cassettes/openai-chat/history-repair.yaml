version: 1
provider: openai-chat
about: An unanswered call gets a result that says so, and an orphan result gets a call.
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
      content: Go.
    - role: assistant
      content:
      - type: tool_call
        id: call_1
        name: get_weather
        arguments:
          city: Paris
    - role: user
      content: Never mind.
    - role: tool
      content:
      - type: tool_result
        id: call_9
        content: Left over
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
        tool_call_id: call_1
        content: '*unknown*'
      - role: user
      - role: assistant
        tool_calls:
        - id: call_9
          function:
            arguments: '{}'
      - role: tool
        content: Left over
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 522
