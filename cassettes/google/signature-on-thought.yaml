version: 1
provider: google
about: A thought's signature passes to the call in a later chunk.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features: [presets]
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
- continues: true
  request:
    model: gemini-3-flash-preview
    messages:
    - role: tool
      content:
      - type: tool_result
        id: a1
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
    path: /v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Look it up.","thought":true,"thoughtSignature":"YW4gb3BhcXVlIHNpZ25hdHVyZS4u"}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"functionCall":{"id":"a1","name":"get_weather","args":{"city":"Paris"}}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 448
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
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
