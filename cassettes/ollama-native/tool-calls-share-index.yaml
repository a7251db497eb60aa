version: 1
provider: ollama-native
about: 'Parallel calls can share index 0: a new id is a new call.'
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
      id: call_a1b2c3d4
    - name: get_weather
      arguments:
        city: Lima
      id: call_e5f6g7h8
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_a1b2c3d4","function":{"index":0,"name":"get_weather","arguments":{"city":"Oslo"}}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_e5f6g7h8","function":{"index":0,"name":"get_weather","arguments":{"city":"Lima"}}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 645
