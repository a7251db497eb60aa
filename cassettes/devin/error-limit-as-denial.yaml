version: 1
provider: devin
about: A rate limit comes as a denial, with its delay in words. By default nothing waits.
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
    error: RATE_LIMITED
    params:
      status: 429
      retryAfter: 780
    requests: 1
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"permission_denied","message":"Reached the message limit. Your limit will reset in 13 minutes."}}
    completeAt: 119
