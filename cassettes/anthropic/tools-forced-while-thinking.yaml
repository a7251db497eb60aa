version: 1
provider: anthropic
about: A budget and a forced call exclude each other, and neither is dropped in silence.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: What is the weather in Paris and in Rome?
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
    toolChoice: required
    reasoning:
      effort: high
  expect:
    error: UNSUPPORTED
    requests: 0
