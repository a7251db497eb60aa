version: 1
provider: anthropic
about: Anthropic's own status for overload.
provenance:
  kind: authored
  source: the Messages protocol
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    error: SERVER_ERROR
    retryable: true
exchanges:
- request:
    method: POST
    path: /v1/messages
  response:
    status: 529
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "type": "error",
       "error": {
        "type": "overloaded_error",
        "message": "Overloaded"
       }
      }
...
