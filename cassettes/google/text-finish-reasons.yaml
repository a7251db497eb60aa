version: 1
provider: google
about: A reason may be a number or unspecified, and a later STOP hides no earlier one.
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
    finish: stop
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    finish: length
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    finish: content_filter
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    finish: incomplete
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Ye"}]},"finishReason":"FINISH_REASON_UNSPECIFIED"}],"promptFeedback":{"blockReason":"BLOCK_REASON_UNSPECIFIED"}}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"s."}]},"finishReason":1}]}

    completeAt: 178
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Ye"}]},"finishReason":2}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

    completeAt: 189
- step: 2
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Ye"}]},"finishReason":"STOP"}]}

      data: {"candidates":[{"content":{"role":"model","parts":[]},"finishReason":"SAFETY"}]}

    completeAt: 97
- step: 3
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Ye"}]},"finishReason":11}]}

...
