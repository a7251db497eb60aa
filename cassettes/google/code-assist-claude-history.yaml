version: 1
provider: google
about: Only a signed thought that led to something returns to Claude, and each signature returns once.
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
        text: Unsigned.
      - type: text
        text: One.
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: thinking
        text: First.
        signature: Zmlyc3Q=
      - type: thinking
        text: Second.
        signature: c2Vjb25k
      - type: text
        text: Two.
      - type: tool_call
        id: toolu_1
        name: f
        arguments: {}
        signature: c2Vjb25k
    - role: tool
      content:
      - type: tool_result
        id: toolu_1
        content: Done.
    - role: assistant
      content:
      - type: thinking
        text: ''
        signature: ZW1wdHk=
      - type: text
        text: Three.
      - type: thinking
        text: Last.
        signature: bGFzdA==
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: thinking
        text: Signed on the next part.
      - type: text
        text: Four.
        signature: bmV4dA==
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
    json:
      request:
        contents:
        - role: user
        - role: model
          parts:
          - text: One.
        - role: user
        - role: model
          parts:
          - text: First.
            thought: true
            thoughtSignature: Zmlyc3Q=
          - text: Second.
            thought: true
            thoughtSignature: null
          - text: Two.
            thoughtSignature: c2Vjb25k
          - functionCall:
              id: toolu_1
            thoughtSignature: null
        - role: user
        - role: model
          parts:
          - text: Three.
            thoughtSignature: ZW1wdHk=
        - role: user
        - role: model
          parts:
          - text: Signed on the next part.
            thought: true
          - text: Four.
            thoughtSignature: bmV4dA==
        - role: user
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}

...
