version: 1
provider: openai-responses
about: An unstreamed 200 whose status is `failed`.
provenance:
  kind: authored
  source: the Responses protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    error: SERVER_ERROR
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: application/json
    body: |
      {
       "id": "resp_1",
       "object": "response",
       "created_at": 1800000000,
       "status": "failed",
       "error": {
        "code": "server_error",
        "message": "It broke."
       },
       "incomplete_details": null,
       "model": "test-model",
       "output": [],
       "parallel_tool_calls": true,
       "tool_choice": "auto",
       "tools": [],
       "usage": null
      }
...
