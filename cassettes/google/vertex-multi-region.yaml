version: 1
provider: google
about: With a token, the location eu chooses the host.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  googleMode: vertex
  baseUrl: null
  authMode: oauth
  project: my-project
  location: eu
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
    path: /v1/projects/my-project/locations/eu/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    headers:
      host: aiplatform.eu.rep.googleapis.com
      authorization: Bearer {key}
      x-goog-api-key: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
