version: 1
provider: kiro
about: Earlier turns reach the service in order, and neighbours of one role are merged.
provenance:
  kind: authored
  source: a description of the unofficial protocol
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: I am Ada.
    - role: user
      content: I like maths.
    - role: assistant
      content: Hello, Ada.
    - role: user
      content: Who am I?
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
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
