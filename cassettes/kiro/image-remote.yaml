version: 1
provider: kiro
about: A remote image leaves a marker, without its URL.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content:
      - type: text
        text: What is this?
      - type: image
        url: https://example.com/a.png
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    contains:
    - image
    lacks:
    - example.com
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
