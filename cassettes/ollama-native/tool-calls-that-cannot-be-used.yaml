version: 1
provider: ollama-native
about: A call with no name, or a second call where the request allows one, ends the answer as an error.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
features:
- presets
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
  expect:
    error: PROTOCOL_ERROR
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
    parallelToolCalls: false
  expect:
    error: PROTOCOL_ERROR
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
    parallelToolCalls: false
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":" ","arguments":{"city":"Oslo"}}}]},"done":false}
      {"message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
- step: 1
  request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Oslo"}}},{"function":{"name":"get_weather","arguments":{"city":"Rome"}}}]},"done":false}
      {"message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
- step: 2
  request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Oslo"}}}]},"done":false}
      {"message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
    completeAt: 253
