version: 1
provider: kiro
about: Asked again, the model is stopped by a filter.
provenance:
  kind: authored
  source: a description of the unofficial protocol
features:
- presets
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
    text: Checking.
    finish: content_filter
    requests: 2
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Checking."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 255
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      metadataEvent {"stopReason":"CONTENT_FILTERED"}
    completeAt: 132
