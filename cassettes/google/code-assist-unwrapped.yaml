version: 1
provider: google
about: A chunk without its wrapper is refused.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
