version: 1
provider: openai-chat
about: xAI answers a bad key with 400 and a string error.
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
    error: UNAUTHORIZED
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
       "code": "Client specified an invalid argument",
       "error": "Incorrect API key provided: oc***00."
      }
...
