version: 1
provider: google
about: An index far past an array's end is refused.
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
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"get_weather","willContinue":true}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$.a[999999999]","stringValue":"x"}]}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 429
