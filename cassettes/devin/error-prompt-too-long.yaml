version: 1
provider: devin
about: An overflow is an invalid_argument that says that the prompt is too long.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    error: CONTEXT_LENGTH_EXCEEDED
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"invalid_argument","message":"The prompt is too long for this model"}}
...
