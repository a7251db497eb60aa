version: 1
provider: kiro
about: An error event is classified by its reason.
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
    error: INVALID_REQUEST
    retryable: false
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      error {"reason":"TOOL_USE_RESULT_MISMATCH","message":"No."}
...
