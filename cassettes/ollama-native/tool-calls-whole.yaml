version: 1
provider: ollama-native
about: An unstreamed answer holds thinking, text and two calls.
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
    stream: false
  expect:
    text: Checking.
    reasoning: Two cities.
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
      content-type: application/json; charset=utf-8
    body: '{"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Checking.","thinking":"Two
      cities.","tool_calls":[{"id":"call_a1b2c3d4","function":{"index":0,"name":"get_weather","arguments":{"city":"Oslo"}}},{"id":"call_e5f6g7h8","function":{"index":1,"name":"get_weather","arguments":{"city":"Lima"}}}]},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}'
