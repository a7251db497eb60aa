version: 1
provider: kiro
about: An error frame has its kind and message in headers, and no payload.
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
    error: SERVER_ERROR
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
      headers {":message-type":"error",":error-code":"InternalFailure",":error-message":"It broke."}
...
