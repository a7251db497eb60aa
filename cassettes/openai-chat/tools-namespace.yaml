version: 1
provider: openai-chat
about: A namespaced tool goes up flat, and comes back with its namespace.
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
      content: Hello?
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
      namespace: maps
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
      namespace: maps
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      tools:
      - type: function
        function:
          name: maps__get_weather
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_1","type":"function","function":{"name":"maps__get_weather","arguments":"{\"city\":\"Paris\"}"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

      data: [DONE]

    completeAt: 644
