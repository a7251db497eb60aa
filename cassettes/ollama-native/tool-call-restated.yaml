version: 1
provider: ollama-native
about: A later record with the same id replaces the call's arguments.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Weather in Lima?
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
        city: Lima
      id: call_r1r1r1r1
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_r1r1r1r1","function":{"index":0,"name":"get_weather","arguments":{"city":"Li"}}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_r1r1r1r1","function":{"index":0,"name":"get_weather","arguments":{"city":"Lima"}}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 643
