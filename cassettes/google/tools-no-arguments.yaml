version: 1
provider: google
about: A call with no args has an empty object.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_time
  expect:
    calls:
    - name: get_time
      arguments: {}
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"get_time"}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 260
