version: 1
provider: ollama-native
about: A call is held until done, so a body that ends first releases none.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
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
  expect:
    error: STREAM_TRUNCATED
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_k3v9x2ab","function":{"index":0,"name":"get_weather","arguments":{"city":"Oslo"}}}]},"done":false}
...
