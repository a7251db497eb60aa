version: 1
provider: google
about: An error inside a 200 is classified like any other.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error: RATE_LIMITED
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"So"}],"role":"model"}}]}

      data: {"error":{"code":429,"message":"Slow down.","status":"RESOURCE_EXHAUSTED"}}

...
