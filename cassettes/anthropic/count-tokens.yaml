version: 1
provider: anthropic
about: The provider counts, and takes neither a limit nor stream.
provenance:
  kind: authored
  source: the Messages protocol
steps:
- op: countTokens
  request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    maxTokens: 50
  expect:
    result:
      tokens: 14
      approximate: false
exchanges:
- request:
    method: POST
    path: /v1/messages/count_tokens
  must:
    json:
      model: claude-haiku-4-5
      max_tokens: null
      stream: null
    contains:
    - Hello?
  response:
    headers:
      content-type: application/json
    body: |
      {
       "input_tokens": 14
      }
...
