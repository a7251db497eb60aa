version: 1
provider: google
about: Requests and chunks are wrapped, and the default tier is chosen.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
  baseUrl: null
steps:
- request:
    model: gemini-3.7-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    headers:
      host: daily-cloudcode-pa.googleapis.com
      authorization: Bearer {key}
    json:
      model: gemini-3.7-flash-tiered
      project: my-project
      requestId: agent-*
      request:
        sessionId: -*
        generationConfig:
          thinkingConfig:
            thinkingLevel: medium
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}},"traceId":"t1"}

    completeAt: 296
