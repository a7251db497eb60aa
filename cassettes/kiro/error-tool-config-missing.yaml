version: 1
provider: kiro
about: 400 with the reason TOOL_CONFIG_MISSING.
provenance:
  kind: authored
  source: the model in AWS's client
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: What is the weather in Paris?
  expect:
    error: INVALID_REQUEST
exchanges:
- request:
    method: POST
    path: /
  response:
    status: 400
    headers:
      content-type: application/x-amz-json-1.0
    body: '{"__type":"com.amazon.kiro.runtimeservice#ValidationException","message":"No.","reason":"TOOL_CONFIG_MISSING"}'
