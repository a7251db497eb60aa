version: 1
provider: google
about: A relay keeps the line alive with empty data fields.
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
    text: Kept alive.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: "data:\n\n\
      data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"Kept\"}],\"role\":\"model\"}}]}\n\n\
      data: \n\n\
      data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\" alive.\"}],\"role\":\"model\"}}]}\n\n\
      data: {\"candidates\":[{\"content\":{\"parts\":[{\"text\":\"\"}],\"role\":\"model\"},\"finishReason\":\"STOP\"}],\"usageMetadata\":{\"promptTokenCount\":12,\"candidatesTokenCount\":5}}\n\n"
    completeAt: 336
