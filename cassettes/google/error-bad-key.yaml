version: 1
provider: google
about: A bad key is a 400.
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
    error: UNAUTHORIZED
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
        "message": "The key is not valid.",
        "status": "INVALID_ARGUMENT",
        "details": [
         {
          "@type": "type.googleapis.com/google.rpc.ErrorInfo",
          "reason": "API_KEY_INVALID"
         }
        ]
       }
      }
...
