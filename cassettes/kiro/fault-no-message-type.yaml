version: 1
provider: kiro
about: A frame has no message type.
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
      headers {":event-type":"assistantResponseEvent"} {}
      metadataEvent {"stopReason":"END_TURN"}
...
