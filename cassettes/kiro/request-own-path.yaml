version: 1
provider: kiro
about: A baseUrl with a path is used as it is given.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
config:
  baseUrl: '{url}/gateway/kiro'
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /gateway/kiro
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
