version: 1
provider: google
about: Only the first candidate is the answer, and a gateway may add a sentinel.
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
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Yes"}]}}]}

      data: null

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"No."}]},"finishReason":"SAFETY","index":1},{"content":{"role":"model","parts":[{"text":"."}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

      data: [DONE]

    completeAt: 252
