version: 1
provider: openai-responses
about: xAI names an unknown model in a string.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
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
       "code": "invalid-argument",
       "error": "Model not found: test-model"
      }
...
