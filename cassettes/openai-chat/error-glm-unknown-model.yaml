version: 1
provider: openai-chat
about: GLM's codes are numbers.
provenance:
  kind: authored
  source: the Chat Completions protocol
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
    path: /v1/chat/completions
  response:
    status: 400
    headers:
      content-type: application/json
      retry-after: '0'
    body: |
      {
       "error": {
        "code": 1211,
        "message": "No such model."
       }
      }
...
