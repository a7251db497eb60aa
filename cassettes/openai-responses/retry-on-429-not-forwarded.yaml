version: 1
provider: openai-responses
about: retryOn429 is for key auth only.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
config:
  retryOn429: {}
  authMode: forward
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    error: RATE_LIMITED
    requests: 1
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    status: 429
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "message": "Slow down.",
        "type": "requests",
        "param": null,
        "code": "rate_limit_exceeded"
       }
      }
...
