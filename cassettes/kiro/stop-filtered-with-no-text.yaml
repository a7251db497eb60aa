version: 1
provider: kiro
about: A filtered turn with no tools and no text is not an empty one.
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
    text: ''
    finish: content_filter
    requests: 1
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      metadataEvent {"stopReason":"CONTENT_FILTERED"}
    completeAt: 132
