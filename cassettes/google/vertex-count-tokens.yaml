version: 1
provider: google
about: Vertex counts a bare request.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  googleMode: vertex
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
    path: /v1/publishers/google/models/gemini-2.5-flash:countTokens
  must:
    json:
      generateContentRequest: null
      contents:
      - {}
  response:
    headers:
      content-type: application/json
    body: |
      {
       "totalTokens": 14
      }
...
