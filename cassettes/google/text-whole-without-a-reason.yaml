version: 1
provider: google
about: A whole body needs no finish reason to be whole.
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
    stream: false
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:generateContent
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Yes."}]}}]}
...
