version: 1
provider: ollama-native
about: Results go in call order ahead of what came between, and a missing one says so.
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
      content: Weather in Oslo and Lima?
    - role: assistant
      content:
      - type: tool_call
        id: a
        name: get_weather
        arguments:
          city: Oslo
      - type: tool_call
        id: b
        name: get_weather
        arguments:
          city: Lima
    - role: developer
      content: A hook ran.
    - role: tool
      content:
      - type: tool_result
        id: b
        content: Fog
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
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      messages:
      - role: user
      - role: assistant
      - tool_call_id: a
        content: '*unknown*'
      - tool_call_id: b
        content: Fog
      - role: system
        content: A hook ran.
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Yes"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 429
