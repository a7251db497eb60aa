version: 1
provider: google
about: The output limit ends the answer.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    maxTokens: 2
  expect:
    text: Once upon
    finish: length
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Once"}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":" upon"}],"role":"model"},"finishReason":"MAX_TOKENS"}],"usageMetadata":{"promptTokenCount":5,"candidatesTokenCount":2}}

    completeAt: 249
