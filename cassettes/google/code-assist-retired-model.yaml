version: 1
provider: google
about: A notice with no finish reason is no success.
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
    text: This model is gone.
    error: STREAM_TRUNCATED
exchanges:
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"parts":[{"text":"This model is gone."}],"role":"model"}}]},"traceId":"t1"}

...
