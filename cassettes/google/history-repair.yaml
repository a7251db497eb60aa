version: 1
provider: google
about: History opens with a call; one result is missing and one is an orphan.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: assistant
      content:
      - type: tool_call
        id: c1
        name: get_weather
        arguments:
          city: Paris
      - type: tool_call
        id: c2
        name: get_weather
        arguments:
          city: Rome
    - role: tool
      content:
      - type: tool_result
        id: c2
        content: Sunny.
    - role: tool
      content:
      - type: tool_result
        id: c9
        content: Stray.
    - role: user
      content: So?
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
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    contains:
    - Sunny.
    - Stray.
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
