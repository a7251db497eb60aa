version: 1
provider: kiro
about: The conversation id that the service returns is used from then on.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
- continues: true
  request:
    messages:
    - role: user
      content: And now?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      messageMetadataEvent {"conversationId":"conv-42"}
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 385
- step: 1
  request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        conversationId: conv-42
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
