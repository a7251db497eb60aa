version: 1
provider: openai-chat
about: Pieces of reasoning_details join until the type or the index changes, or a signature ends one.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
features:
- presets
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes.
    reasoning: Ab.Cd.E.F.
- continues: true
  request:
    model: test-model
    messages:
    - role: user
      content: Go on.
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.summary","index":0,"summary":"A"}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.summary","index":0,"summary":"b."}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"C","format":"f"}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"d.","signature":"c2lnMQ=="}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.text","index":0,"text":"E."}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.text","index":1,"text":"F."}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{"content":"Yes."},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 996
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      messages:
      - '*'
      - reasoning_details:
        - type: reasoning.summary
          index: 0
          summary: Ab.
        - type: reasoning.text
          index: 0
          text: Cd.
          format: f
          signature: c2lnMQ==
        - type: reasoning.text
          index: 0
          text: E.
          signature: null
        - type: reasoning.text
          index: 1
          text: F.
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
...
