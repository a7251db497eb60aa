version: 1
provider: google
about: Streamed arguments of each type at nested paths; an empty call closes them.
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
    calls:
    - name: get_weather
      arguments:
        stops:
        - city: Rome
          days: 2
        - by air: false
        note: null
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"get_weather","willContinue":true}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$.stops[0].city","stringValue":"Rome"},{"jsonPath":"$.stops[0].days","numberValue":2}],"willContinue":true}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$.stops[1]['by air']","boolValue":false},{"jsonPath":"$.note","nullValue":null}],"willContinue":true}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"functionCall":{}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 794
