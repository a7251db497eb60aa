version: 1
provider: google
about: Gemini 2.5 takes a budget, and zero turns thinking off.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features: [presets]
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: none
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    json:
      generationConfig:
        thinkingConfig:
          thinkingBudget: 0
          includeThoughts: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
