version: 1
provider: google
about: Claude takes no empty text, no odd call id, and no turn of its own last.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Look it up.
    - role: assistant
      content:
      - type: text
        text: ''
      - type: tool_call
        id: functions.f:0
        name: get_weather
        arguments:
          city: Paris
    - role: tool
      content:
      - type: tool_result
        id: functions.f:0
        content: Sunny.
    - role: assistant
      content: It is sunny.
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
      data: {"response":{"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}},"traceId":"t1"}

    completeAt: 296
