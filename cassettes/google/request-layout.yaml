version: 1
provider: google
about: The system prompt is systemInstruction, the assistant is model, and the key is in a header.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features: [presets]
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: system
      content: Be brief.
    - role: user
      content: I am Ada.
    - role: assistant
      content: Hello.
    - role: user
      content: Who am I?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    query:
      alt: sse
      key: null
    headers:
      x-goog-api-key: '{key}'
    json:
      systemInstruction:
        parts:
        - text: Be brief.
      contents:
      - role: user
      - role: model
      - role: user
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
