version: 1
provider: google
about: Each part of a tool that the server ran is kept, so that it can return.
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
    parts:
    - data:
        toolCall:
          id: a
    - data:
        toolResponse:
          id: a
    - text: Yes.
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"toolCall":{"id":"a"}},{"toolResponse":{"id":"a"}},{"text":"Yes."}]},"finishReason":"STOP"}]}

    completeAt: 151
