version: 1
provider: devin
about: A catalog that fails never blocks a turn.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: swe-2
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: xhigh
  expect:
    text: Fine.
    finish: stop
exchanges:
- optional: true
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetCascadeModelConfigs
  response:
    status: 503
    headers:
      content-type: application/json
    body: |
      {"code":"unavailable","message":"Later."}
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      chat_model_uid: swe-2-max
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
