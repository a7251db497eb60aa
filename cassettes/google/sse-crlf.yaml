version: 1
provider: google
about: Lines end in CRLF, as Google sends them.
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
    text: Two lines.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: "data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"Two\"}],\"role\":\"model\"}}]}\r\n\r\n\
      data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\" lines.\"}],\"role\":\"model\"}}]}\r\n\r\n\
      data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"\"}],\"role\":\"model\"},\"finishReason\":\"STOP\"}],\"usageMetadata\":{\"promptTokenCount\":12,\"candidatesTokenCount\":5}}\r\n\r\n"
    completeAt: 324
