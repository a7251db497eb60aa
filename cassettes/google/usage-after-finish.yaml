version: 1
provider: google
about: Usage comes alone, after the finish reason.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: Late.
    finish: stop
    usage:
      inputTokens: 6
      outputTokens: 2
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Late"}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":"."}],"role":"model"},"finishReason":"STOP"}]}

      data: {"usageMetadata":{"promptTokenCount":6,"candidatesTokenCount":2}}

    completeAt: 175
