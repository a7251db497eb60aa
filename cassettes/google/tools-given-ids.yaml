version: 1
provider: google
about: An id on the wire is kept.
provenance:
  kind: authored
  source: the Gemini protocol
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
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: a1b2
    - name: get_weather
      arguments:
        city: Rome
      id: c3d4
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"id":"a1b2","name":"get_weather","args":{"city":"Paris"}}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"functionCall":{"id":"c3d4","name":"get_weather","args":{"city":"Rome"}}}],"role":"model"},"finishReason":"STOP"}]}

    completeAt: 297
