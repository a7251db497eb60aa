version: 1
provider: devin
about: A delay may be stated in several units, and a rate limit has its status whichever code it came under.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    error: RATE_LIMITED
    retryable: true
    params:
      status: 429
      retryAfter: 7261.5
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
    retryable: false
    params:
      status: 429
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"permission_denied","message":"Your limit will RESET IN 2 Hours, 1 minute and 1.5s"}}
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"permission_denied","message":"Out of credits."}}
...
