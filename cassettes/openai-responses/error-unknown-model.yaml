version: 1
provider: openai-responses
about: On this endpoint an unknown model is a 400.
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
    error: MODEL_NOT_FOUND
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
        "message": "There is no such model.",
        "type": "invalid_request_error",
        "param": null,
        "code": "model_not_found"
       }
      }
...
