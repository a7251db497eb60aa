version: 1
provider: devin
about: Nothing is sent again once reasoning has been passed on.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
config:
  rateLimitWaitMs: 1000
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    reasoning: Hm.
    error: RATE_LIMITED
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
      message_id: "bot-1"
      delta_thinking: "Hm."
      end {"error":{"code":"resource_exhausted","message":"Your limit will reset in 0.01 seconds."}}
    completeAt: 117
