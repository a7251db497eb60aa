version: 1
provider: google
about: A call that the output limit may have cut is not released.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  googleMode: vertex
steps:
- request:
    model: gemini-2.5-flash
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
  expect:
    finish: length
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"get_weather","args":{"city":"Par"}}}],"role":"model"},"finishReason":"MAX_TOKENS"}]}

    completeAt: 151
