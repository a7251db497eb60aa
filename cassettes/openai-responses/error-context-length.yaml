version: 1
provider: openai-responses
about: The input is too long.
provenance:
  kind: authored
  source: the Responses protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    error: CONTEXT_LENGTH_EXCEEDED
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    status: 400
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "message": "The input does not fit the model.",
        "type": "invalid_request_error",
        "param": null,
        "code": "context_length_exceeded"
       }
      }
...
