version: 1
provider: google
about: After a refused signature the request goes again without thoughts, and after a missing thought without the budget.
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
    - role: assistant
      content:
      - type: thinking
        text: Hm.
        signature: YW4gb3BhcXVlIHNpZ25hdHVyZS4u
      - type: text
        text: One.
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
    requests: 2
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"error":{"code":400,"message":"{\"type\":\"error\",\"error\":{\"type\":\"invalid_request_error\",\"message\":\"messages.1.content.0: Invalid `signature` in `thinking` block\"}}","status":"INVALID_ARGUMENT"}}
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        contents:
        - role: user
        - role: model
          parts:
          - text: One.
            thoughtSignature: null
        - role: user
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

- step: 1
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"error":{"code":400,"message":"{\"type\":\"error\",\"error\":{\"type\":\"invalid_request_error\",\"message\":\"messages.1.content.0.type: Expected `thinking` or `redacted_thinking`, but found `text`.\"}}","status":"INVALID_ARGUMENT"}}
- step: 1
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        generationConfig:
          thinkingConfig: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

...
