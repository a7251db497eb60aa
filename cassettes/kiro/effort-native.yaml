version: 1
provider: kiro
about: Each family has its own field.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
steps:
- request:
    model: gpt-5.6-sol
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: xhigh
    maxTokens: 1000
  expect:
    text: Fine.
    finish: stop
- request:
    model: gpt-5.6-luna
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: max
    maxTokens: 1000
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: xhigh
    maxTokens: 1000
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    json:
      additionalModelRequestFields:
        reasoning:
          effort: xhigh
    lacks:
    - thinking_mode
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
- step: 1
  request:
    method: POST
    path: /
  must:
    json:
      additionalModelRequestFields:
        reasoning:
          effort: max
    lacks:
    - thinking_mode
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
- step: 2
  request:
    method: POST
    path: /
  must:
    json:
      additionalModelRequestFields:
        output_config:
          effort: xhigh
    lacks:
    - thinking_mode
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
