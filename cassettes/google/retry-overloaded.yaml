version: 1
provider: google
about: Overload before any output is retried.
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
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 503
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "code": 503,
        "message": "The model is overloaded.",
        "status": "UNAVAILABLE"
       }
      }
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
