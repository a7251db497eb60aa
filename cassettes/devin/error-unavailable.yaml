version: 1
provider: devin
about: An overload.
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
    error: SERVER_ERROR
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"unavailable","message":"an internal error occurred (trace ID: 5f3a9c0d)"}}
    completeAt: 97
