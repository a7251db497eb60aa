version: 1
provider: google
about: A name that Gemini refuses is rewritten, and restored in the answer.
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
    tools:
    - name: 3d/render
  expect:
    calls:
    - name: 3d/render
      arguments: {}
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"functionCall":{"name":"_3d_render_ccd4707f","args":{}}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 281
