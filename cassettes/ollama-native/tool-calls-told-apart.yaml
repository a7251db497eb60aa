version: 1
provider: ollama-native
about: Calls in one record are never the same call, and neither are calls with other indexes.
provenance:
  kind: authored
  source: Ollama's API reference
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
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
    - name: get_weather
      arguments:
        city: Rome
    - name: get_weather
      arguments:
        city: Lima
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Oslo"},"index":0}},{"function":{"name":"get_weather","arguments":{"city":"Rome"},"index":0}}]},"done":false}
      {"message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Lima"},"index":1}}]},"done":false}
      {"message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
    completeAt: 485
