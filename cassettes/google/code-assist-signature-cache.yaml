version: 1
provider: google
about: A client drops the signature and rewrites the id; the cache restores the signature.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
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
    path: /v1internal:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"parts":[{"functionCall":{"id":"a1","name":"get_weather","args":{"city":"Paris"}},"thoughtSignature":"YW4gb3BhcXVlIHNpZ25hdHVyZS4u"}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}},"traceId":"t1"}

    completeAt: 403
- step: 1
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        contents:
        - {}
        - parts:
          - thoughtSignature: YW4gb3BhcXVlIHNpZ25hdHVyZS4u
        - {}
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}},"traceId":"t1"}

    completeAt: 296
