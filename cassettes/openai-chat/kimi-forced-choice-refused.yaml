version: 1
provider: openai-chat
about: A model that cannot be made to call a tool refuses before anything is sent.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  preset: kimi
steps:
- request:
    model: kimi-k2.7-code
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
  expect:
    error: UNSUPPORTED
    requests: 0
