version: 1
provider: google
about: 'A frame''s JSON is broken: skipping it would lose text.'
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: One,
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"One,"}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":" two

      data: {"candidates":[{"content":{"parts":[{"text":" three."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 378
