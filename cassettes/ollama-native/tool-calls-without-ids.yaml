version: 1
provider: ollama-native
about: Older servers send neither id nor index, so each call needs an id made for it.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Weather in Oslo and Lima?
    tools:
    - name: get_weather
      description: Get weather
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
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
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Oslo"}}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"get_weather","arguments":{"city":"Lima"}}}]},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 469
