version: 1
provider: kiro
about: The stop reason MODEL_CONTEXT_WINDOW_EXCEEDED is reported, and the model is not asked again.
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
    error: CONTEXT_LENGTH_EXCEEDED
    retryable: false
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
      metadataEvent {"stopReason":"MODEL_CONTEXT_WINDOW_EXCEEDED"}
    completeAt: 273
