version: 1
provider: kiro
about: The stop reason MALFORMED_MODEL_OUTPUT is reported, and the model is not asked again.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: What is the weather in Paris?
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
  expect:
    text: So far
    finish: incomplete
    requests: 1
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"So far"}
      metadataEvent {"stopReason":"MALFORMED_MODEL_OUTPUT"}
    completeAt: 266
