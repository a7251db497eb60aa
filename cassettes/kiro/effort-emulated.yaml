version: 1
provider: kiro
about: Other models, and xhigh on Luna and Terra, get bounded thinking instructions.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: gpt-5.6-terra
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
      effort: xhigh
    maxTokens: 1000
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: medium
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
      additionalModelRequestFields: null
    contains:
    - <max_thinking_length>900</max_thinking_length>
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
      additionalModelRequestFields: null
    contains:
    - <max_thinking_length>900</max_thinking_length>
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
      additionalModelRequestFields: null
    contains:
    - <max_thinking_length>500</max_thinking_length>
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
