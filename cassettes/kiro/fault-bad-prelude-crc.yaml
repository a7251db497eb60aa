version: 1
provider: kiro
about: A prelude's checksum does not hold.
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
      # not a whole frame: b'\x00\x00\x00\x83\x00\x00\x00\\\xf1\xb9\x08\xf5\x0b:event-type\x07\x00\x16assistantResponseEvent\r:content-type\x07\x00\x10application/js'
      raw AAAAgwAAAFzxuQj1CzpldmVudC10eXBlBwAWYXNzaXN0YW50UmVzcG9uc2VFdmVudA06Y29udGVudC10eXBlBwAQYXBwbGljYXRpb24vanNvbg06bWVzc2FnZS10eXBlBwAFZXZlbnR7ImNvbnRlbnQiOiJUYW1wZXJlZC4ifameQWUAAAB8AAAAU6ti0ukLOmV2ZW50LXR5cGUHAA1tZXRhZGF0YUV2ZW50DTpjb250ZW50LXR5cGUHABBhcHBsaWNhdGlvbi9qc29uDTptZXNzYWdlLXR5cGUHAAVldmVudHsic3RvcFJlYXNvbiI6IkVORF9UVVJOIn1UYOdu
...
