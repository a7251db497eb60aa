version: 1
provider: google
about: Code that the server ran is no call, and returns next turn.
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
    text: It is 42.
    finish: stop
- continues: true
  request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Thanks.
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"executableCode":{"language":"PYTHON","code":"print(6*7)"}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"codeExecutionResult":{"outcome":"OUTCOME_OK","output":"42"}}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":"It is 42."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 494
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    contains:
    - print(6*7)
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
