version: 1
provider: openai-responses
about: A second refusal is the answer.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
features: [presets]
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: provider_block
        wire: openai-responses
        data:
          id: rs_9
          type: reasoning
          summary:
          - type: summary_text
            text: A greeting.
          encrypted_content: gAAAAABmade-up-state-0123456789
      - type: text
        text: Hello.
    - role: user
      content: And now?
  expect:
    error: INVALID_REQUEST
    requests: 2
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {
       "error": {
        "message": "The encrypted content cannot be used.",
        "type": "invalid_request_error",
        "param": null,
        "code": "invalid_encrypted_content"
       }
      }
...
