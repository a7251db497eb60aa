version: 1
provider: google
about: A client drops the signature and rewrites the id; the cache restores the signature.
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
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: a1
    finish: tool_calls
- request:
    model: gemini-3-flash-preview
    messages:
    - role: user
      content: What is the weather in Paris and in Rome?
    - role: assistant
      content:
      - type: tool_call
        id: other
        name: get_weather
        arguments:
          city: Paris
    - role: tool
      content:
      - type: tool_result
        id: other
        content: Rain.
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
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"id":"a1","name":"get_weather","args":{"city":"Paris"}},"thoughtSignature":"YW4gb3BhcXVlIHNpZ25hdHVyZS4u"}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 347
- step: 1
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  must:
    json:
      contents:
      - {}
      - parts:
        - thoughtSignature: YW4gb3BhcXVlIHNpZ25hdHVyZS4u
      - {}
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
