version: 1
provider: kiro
about: The stream ends tidily with nothing in it.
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
    error: STREAM_TRUNCATED
    retryable: true
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      initial-response {"conversationId":""}
...
