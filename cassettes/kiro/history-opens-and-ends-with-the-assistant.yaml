version: 1
provider: kiro
about: A neutral user turn goes before and after.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: assistant
      content: Welcome.
    - role: user
      content: Hi.
    - role: assistant
      content: So
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        history:
        - userInputMessage:
            content: '*'
        - assistantResponseMessage:
            content: Welcome.
        - userInputMessage:
            content: Hi.
        - assistantResponseMessage:
            content: So
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
