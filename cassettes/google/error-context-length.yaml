version: 1
provider: google
about: The prompt is too long.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: CONTEXT_LENGTH_EXCEEDED
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "code": 400,
        "message": "The input token count (9000) exceeds the maximum number of tokens allowed (8192).",
        "status": "INVALID_ARGUMENT"
       }
      }
...
