version: 1
provider: ollama-native
about: A call whose id the history already has gets a new one.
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
    - role: assistant
      content:
      - type: tool_call
        id: c1
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: c1
        content: Rain.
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
    parts:
    - id: call_*
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"message":{"role":"assistant","content":"","tool_calls":[{"id":"c1","function":{"name":"get_weather","arguments":{"city":"Oslo"}}}]},"done":false}
      {"message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
    completeAt: 263
