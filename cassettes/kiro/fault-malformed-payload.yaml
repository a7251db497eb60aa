version: 1
provider: kiro
about: A known event's payload is not JSON.
provenance:
  kind: authored
  source: a description of the unofficial protocol
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"So"}
      assistantResponseEvent {oops
      metadataEvent {"stopReason":"END_TURN"}
...
