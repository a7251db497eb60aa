version: 1
provider: google
about: The signature of a thought reaches the caller.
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
    text: Yes.
    reasoning: Hm.
    parts:
    - signature: c2lnbmVkLXRob3VnaHQ=
    - text: Yes.
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Hm.","thought":true,"thoughtSignature":"c2lnbmVkLXRob3VnaHQ="}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Yes."}]},"finishReason":"STOP"}]}

    completeAt: 234
