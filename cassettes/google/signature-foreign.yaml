version: 1
provider: google
about: 'Another wire''s item id is no signature: Google''s stand-in replaces it.'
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
    - role: assistant
      content:
      - type: tool_call
        id: c1
        name: get_weather
        arguments:
          city: Paris
        signature: fc_0123456789abcdef0123
    - role: tool
      content:
      - type: tool_result
        id: c1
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
  must:
    json:
      contents:
      - {}
      - parts:
        - thoughtSignature: skip_thought_signature_validator
      - {}
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
