version: 1
provider: google
about: With a key, Vertex needs no project.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  googleMode: vertex
  baseUrl: null
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    headers:
      host: aiplatform.googleapis.com
      x-goog-api-key: '{key}'
      authorization: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
