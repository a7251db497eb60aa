version: 1
provider: kiro
about: Asked again, the model's plain text is its answer.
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
    parts:
    - text: Checking.
      phase: commentary
    - text: It is 18 C.
      phase: final_answer
    finish: stop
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
      assistantResponseEvent {"content":"It is "}
      assistantResponseEvent {"content":"18 C."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 379
