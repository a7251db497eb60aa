version: 1
provider: devin
about: An effort outside the plan moves up to the next rung, whose row gives the output limit.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: claude-opus-5.5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: medium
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
      client_model_configs { label: "claude-opus-5-5-low" context_window: 200000 model_uid: "claude-opus-5-5-low" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 0 name: "Low" } } } } client_model_configs { label: "claude-opus-5-5-medium" disabled: true context_window: 200000 model_uid: "claude-opus-5-5-medium" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 1 name: "Medium" } } } } client_model_configs { label: "claude-opus-5-5-high-fast" context_window: 200000 model_uid: "claude-opus-5-5-high-fast" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 2 name: "High" } } axes { key: "Fast Mode" value { order: 1 name: "On" } } } } client_model_configs { label: "claude-opus-5-5-high" context_window: 200000 model_uid: "claude-opus-5-5-high" model_info { max_output_tokens: 64000 family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 2 name: "High" } } is_default: true } } client_model_configs { label: "claude-opus-5-5-max" disabled: true context_window: 200000 model_uid: "claude-opus-5-5-max" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 4 name: "Max" } } } }
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      chat_model_uid: claude-opus-5-5-high
      configuration:
        max_tokens: '64000'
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
