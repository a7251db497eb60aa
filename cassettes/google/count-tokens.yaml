version: 1
provider: google
about: The provider counts, the system prompt included.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- op: countTokens
  request:
    model: gemini-2.5-flash
    messages:
    - role: system
      content: Be brief.
    - role: user
      content: Hello?
  expect:
    result:
      tokens: 14
      approximate: false
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:countTokens
  must:
    contains:
    - Hello?
    - Be brief.
  response:
    headers:
      content-type: application/json
    body: |
      {
       "totalTokens": 14
      }
...
