version: 1
provider: google
about: Recitation is a filter too.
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
    text: It was the best
    finish: content_filter
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"It was the best"}],"role":"model"}}]}

      data: {"candidates":[{"finishReason":"RECITATION"}]}

    completeAt: 142
