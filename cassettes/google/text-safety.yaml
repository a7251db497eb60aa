version: 1
provider: google
about: A filter ends the answer, in a candidate with no content.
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
    text: First, take
    finish: content_filter
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"First, take"}],"role":"model"}}]}

      data: {"candidates":[{"finishReason":"SAFETY"}]}

    completeAt: 134
