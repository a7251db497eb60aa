version: 1
provider: devin
about: Nor does one that never ends.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
config:
  timeouts:
    read: 0.1
steps:
- request:
    model: claude-opus-5-high
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- optional: true
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetCascadeModelConfigs
  response:
    headers:
      content-type: application/proto
    notation: proto:ocx.devin.GetCascadeModelConfigsResponse
    body: |
      client_model_configs { label: "kimi-k3" context_window: 200000 model_uid: "kimi-k3" }
    ending: stall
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
