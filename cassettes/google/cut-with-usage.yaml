version: 1
provider: google
about: Usage is no sign of completion.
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
    text: The answer is
    error: STREAM_TRUNCATED
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"The answer is"}],"role":"model"}}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":3}}

...
