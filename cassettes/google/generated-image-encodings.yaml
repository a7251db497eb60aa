version: 1
provider: google
about: Inline data may be URL-safe base64 without padding. What is no base64 is no image.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features:
- presets
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    media:
    - !!binary |
      +/+/+w==
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"inlineData":{"mimeType":"image/png","data":"-_-_-w"}}]},"finishReason":"STOP"}]}

    completeAt: 139
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"inlineData":{"mimeType":"image/png","data":"abcd!!!!"}}]},"finishReason":"STOP"}]}

...
