version: 1
provider: ollama-native
about: A result that answers no call is refused.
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
      content: Weather?
    - role: tool
      content:
      - type: tool_result
        id: lost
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
    error: UNSUPPORTED
    requests: 0
