version: 1
provider: google
about: An unexplained stop is no normal end.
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
    text: Well
    finish: incomplete
    reason: OTHER
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Well"}],"role":"model"}}]}

      data: {"candidates":[{"finishReason":"OTHER"}]}

    completeAt: 126
