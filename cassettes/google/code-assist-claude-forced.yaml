version: 1
provider: google
about: Claude cannot be made to call a tool here.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- request:
    model: claude-sonnet-4-6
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
    toolChoice: required
  expect:
    error: UNSUPPORTED
    requests: 0
