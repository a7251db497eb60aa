version: 1
provider: kiro
about: A history that ends in a final answer is finished locally.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hi.
    - role: assistant
      content:
      - type: text
        text: Done.
        phase: final_answer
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
  expect:
    text: ''
    finish: stop
    requests: 0
