version: 1
provider: devin
about: With rateLimitWaitMs, a limit that states its delay is waited out.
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
    text: Fine.
    finish: stop
    requests: 2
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
      end {"error":{"code":"permission_denied","message":"Your limit will reset in 0.01 seconds."}}
    completeAt: 106
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_text: "Fine."
      stop_reason: STOP
      usage { input_tokens: 9 output_tokens: 2 }
      end {}
    completeAt: 49
