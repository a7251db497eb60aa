version: 1
provider: google
about: An error comes as bare JSON after some events.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error: SERVER_ERROR
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |
      data: {"candidates":[{"content":{"parts":[{"text":"So"}],"role":"model"}}]}

      {
       "error": {
        "code": 503,
        "message": "The model is overloaded.",
        "status": "UNAVAILABLE"
       }
      }
...
