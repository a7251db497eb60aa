version: 1
provider: google
about: Thoughts are reasoning, and their tokens add to the output.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
  expect:
    text: Four.
    reasoning: Two and two.
    finish: stop
    usage:
      inputTokens: 9
      outputTokens: 32
      reasoningTokens: 30
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Two and","thought":true}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":" two.","thought":true}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":"Four."}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":9,"candidatesTokenCount":2,"thoughtsTokenCount":30}}

    completeAt: 380
