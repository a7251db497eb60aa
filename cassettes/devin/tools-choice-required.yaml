version: 1
provider: devin
about: A forced call cannot be honoured, so nothing is sent.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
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
    toolChoice: required
  expect:
    error: UNSUPPORTED
    requests: 0
