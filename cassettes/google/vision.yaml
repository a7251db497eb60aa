version: 1
provider: google
about: A data URL becomes inline data.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content:
      - type: text
        text: What is this?
      - type: image
        url: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
