version: 1
provider: google
about: Blocks with only a retry field, an id or a comment dispatch nothing.
level: recommended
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
    text: Still here.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      retry: 3000

      data: {"candidates":[{"content":{"parts":[{"text":"Still"}],"role":"model"}}]}

      id: 7

      : working

      data: {"candidates":[{"content":{"parts":[{"text":" here."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 352
