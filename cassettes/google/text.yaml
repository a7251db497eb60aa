version: 1
provider: google
about: A plain streamed answer. Usage is a snapshot, and the last one counts.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: system
      content: Be brief.
    - role: user
      content: Hello?
    maxTokens: 50
    temperature: 0.5
  expect:
    text: Hello there.
    finish: stop
    usage:
      inputTokens: 12
      outputTokens: 3
      cachedInputTokens: 8
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Hello"}],"role":"model"}}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":1}}

      data: {"candidates":[{"content":{"parts":[{"text":" there."}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":3,"cachedContentTokenCount":8}}

    completeAt: 340
