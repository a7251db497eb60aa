version: 1
provider: google
about: An effort above the model's ladder is clamped.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features:
- presets
steps:
- request:
    model: gemini-3-flash-preview
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: xhigh
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingLevel: high
          includeThoughts: true
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
