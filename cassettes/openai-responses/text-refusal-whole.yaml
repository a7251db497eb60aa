version: 1
provider: openai-responses
about: A refusal in a whole body is the text of the answer.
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
    stream: false
  expect:
    text: I cannot.
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"refusal","refusal":"I cannot."}]}]}
...
