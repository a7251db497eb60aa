version: 1
provider: ollama-native
about: Ollama cannot force a call, so the request is refused.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Weather?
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
    toolChoice: required
  expect:
    error: UNSUPPORTED
    requests: 0
