version: 1
provider: google
about: Sampling is kept within Google's ranges.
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
    temperature: 3
    topP: 1.5
    stop:
    - a
    - a
    - b
    - c
    - d
    - e
    - f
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
        temperature: 2
        topP: 1
        stopSequences:
        - a
        - b
        - c
        - d
        - e
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
