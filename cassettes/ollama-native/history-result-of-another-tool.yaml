version: 1
provider: ollama-native
about: A result must match its call by name as well as by id.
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
    - role: assistant
      content:
      - type: tool_call
        id: a
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: a
        content: Noon
        name: get_time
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
