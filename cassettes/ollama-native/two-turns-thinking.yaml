version: 1
provider: ollama-native
about: Thinking returns in its own field, and the result names its call by id and tool.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
features: [presets]
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Weather in Oslo?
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
    reasoning:
      effort: low
  expect:
    reasoning: I need the tool.
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_a1b2c3d4
    finish: tool_calls
- continues: true
  request:
    messages:
    - role: tool
      content:
      - type: tool_result
        id: call_a1b2c3d4
        content: Snow
  expect:
    text: Snow.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      think: low
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","thinking":"I need the tool."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_a1b2c3d4","function":{"index":0,"name":"get_weather","arguments":{"city":"Oslo"}}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 565
- step: 1
  request:
    method: POST
    path: /api/chat
  must:
    json:
      messages:
      - role: user
      - thinking: I need the tool.
        tool_calls:
        - id: call_a1b2c3d4
      - role: tool
        tool_call_id: call_a1b2c3d4
        tool_name: get_weather
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Snow."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 316
