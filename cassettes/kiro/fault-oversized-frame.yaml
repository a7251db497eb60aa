version: 1
provider: kiro
about: A frame claims 4 GiB.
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
      # not a whole frame: b'\xff\xff\xff\xff\x00\x00\x00\x00\xff\xff\xff\xff'
      raw /////wAAAAD/////
    ending: stall
