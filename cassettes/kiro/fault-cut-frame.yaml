version: 1
provider: kiro
about: The body ends tidily inside a frame.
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
    error:
    - STREAM_TRUNCATED
    - PROTOCOL_ERROR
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
      # not a whole frame: b'\x00\x00\x00\x83\x00\x00\x00\\\xf1\xb9\x08\xf4\x0b:event-type\x07\x00\x16ass'
      raw AAAAgwAAAFzxuQj0CzpldmVudC10eXBlBwAWYXNz
...
