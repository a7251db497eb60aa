version: 1
provider: cursor
about: The wire cannot force a call, so nothing is sent.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Weather in Oslo?
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
          days:
            type: integer
        required:
        - city
    toolChoice: required
  expect:
    error: UNSUPPORTED
    requests: 0
