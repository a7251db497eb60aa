version: 1
provider: openai-chat
about: Each entry in a whole body is a call of its own, though it has no id, index or arguments.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    stream: false
  expect:
    calls:
    - name: get_weather
      arguments: {}
    - name: get_weather
      arguments:
        city: Oslo
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"message":{"tool_calls":[{"function":{"name":"get_weather","arguments":""}},{"function":{"name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}]},"finish_reason":"tool_calls"}]}
...
