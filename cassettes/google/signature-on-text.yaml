version: 1
provider: google
about: A signature on a last, empty part returns on the text.
provenance:
  kind: authored
  source: the Gemini protocol
features:
- reasoning
steps:
- request:
    model: gemini-3-flash-preview
    messages:
    - role: user
      content: Hello?
  expect:
    text: Hello.
    finish: stop
- continues: true
  request:
    model: gemini-3-flash-preview
    messages:
    - role: user
      content: Go on.
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Hello."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":"","thoughtSignature":"YW4gb3BhcXVlIHNpZ25hdHVyZS4u"}],"role":"model"},"finishReason":"STOP"}]}

    completeAt: 226
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-3-flash-preview:streamGenerateContent?alt=sse
  must:
    contains:
    - YW4gb3BhcXVlIHNpZ25hdHVyZS4u
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
