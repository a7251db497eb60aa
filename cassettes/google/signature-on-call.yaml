version: 1
provider: google
about: A call's signature returns on the same part, and on no other.
provenance:
  kind: authored
  source: the Gemini protocol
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
    - name: get_weather
      arguments:
        city: Rome
      id: a2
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
    - role: tool
      content:
      - type: tool_result
        id: a2
        content: Sunny.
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
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"id":"a1","name":"get_weather","args":{"city":"Paris"}},"thoughtSignature":"YW4gb3BhcXVlIHNpZ25hdHVyZS4u"}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"functionCall":{"id":"a2","name":"get_weather","args":{"city":"Rome"}}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 483
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
