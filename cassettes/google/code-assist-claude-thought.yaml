version: 1
provider: google
about: Claude takes a budget. Its thought returns, with the signature on the text that follows, as Google's CLI sends it.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
  expect:
    reasoning: Two and two.
    text: Four.
    finish: stop
- continues: true
  request:
    messages:
    - role: user
      content: Go on.
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          maxOutputTokens: 64000
          thinkingConfig:
            thinkingBudget: 1024
            includeThoughts: true
            thinkingLevel: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":""}]}}]}}

      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"thought":true,"text":"Two and"}]}}]}}

      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"thought":true,"text":" two."}]}}]}}

      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"thought":true,"thoughtSignature":"YW4gb3BhcXVlIHNpZ25hdHVyZS4u","text":""}]}}]}}

      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Four."}]}}]}}

      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}}

- step: 1
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        contents:
        - role: user
        - role: model
          parts:
          - text: Two and two.
            thought: true
            thoughtSignature: null
          - text: Four.
            thoughtSignature: YW4gb3BhcXVlIHNpZ25hdHVyZS4u
        - role: user
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

...
