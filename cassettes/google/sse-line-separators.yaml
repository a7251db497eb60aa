version: 1
provider: google
about: Here the text has U+2028, U+2029 or U+0085.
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
    text: "a\u2028b\u2029c\u0085d"
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: "data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"a\u2028b\"}],\"role\":\"model\"}}]}\n\n\
      data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"\u2029c\u0085d\"}],\"role\":\"model\"}}]}\n\n\
      data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"\"}],\"role\":\"model\"},\"finishReason\":\"STOP\"}],\"usageMetadata\":{\"promptTokenCount\":12,\"candidatesTokenCount\":5}}\n\n"
    completeAt: 322
