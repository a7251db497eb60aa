version: 1
provider: devin
about: Only the code and the trace id of a message are passed on.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    error: SERVER_ERROR
    params:
      status: 502
      detail: 'internal (trace ID: 5f3a9c0d)'
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"internal","message":"Account ada failed (trace ID: 5f3a9c0d)"}}
    completeAt: 86
