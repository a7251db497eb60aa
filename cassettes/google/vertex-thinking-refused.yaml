version: 1
provider: google
about: A refused thinking config is left out of one more send.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  googleMode: vertex
steps:
- request:
    model: gemini-3-flash-preview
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
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {
       "error": {
        "code": 400,
        "message": "thinking_level is not supported by this model.",
        "status": "INVALID_ARGUMENT"
       }
      }
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  must:
    lacks:
    - thinkingConfig
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
