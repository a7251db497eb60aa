version: 1
provider: openai-responses
about: 'OpenAI nests the error, and follows it with `response.failed`: one terminal comes of both.'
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
    error: QUOTA_EXCEEDED
    retryable: false
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"in_progress","error":null,"incomplete_details":null,"model":"test-model","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":null},"sequence_number":0}

      event: error
      data: {"type":"error","error":{"message":"No credit.","type":"insufficient_quota","param":null,"code":"insufficient_quota"},"sequence_number":1}

      event: response.failed
      data: {"type":"response.failed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"failed","error":{"code":"insufficient_quota","message":"No credit."},"incomplete_details":null,"model":"test-model","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":null},"sequence_number":2}

...
