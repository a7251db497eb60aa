version: 1
provider: devin
about: A denial that names the content policy is about the request, and logging in again will not help.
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
    error: INVALID_REQUEST
    retryable: false
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"permission_denied","message":"Your request was blocked by our content policy."}}
...
