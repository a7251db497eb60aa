version: 1
provider: devin
about: Variants collapse to their family, and internal rows are left out.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- op: listModels
  expect:
    models:
    - claude-opus-5-5
    - gpt-6
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetCascadeModelConfigs
  response:
    headers:
      content-type: application/proto
    notation: proto:ocx.devin.GetCascadeModelConfigsResponse
    body: |
      client_model_configs { label: "claude-opus-5-5-low" context_window: 200000 model_uid: "claude-opus-5-5-low" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 0 name: "Low" } } } } client_model_configs { label: "claude-opus-5-5-medium" disabled: true context_window: 200000 model_uid: "claude-opus-5-5-medium" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 1 name: "Medium" } } } } client_model_configs { label: "claude-opus-5-5-high-fast" context_window: 200000 model_uid: "claude-opus-5-5-high-fast" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 2 name: "High" } } axes { key: "Fast Mode" value { order: 1 name: "On" } } } } client_model_configs { label: "claude-opus-5-5-high" context_window: 200000 model_uid: "claude-opus-5-5-high" model_info { max_output_tokens: 64000 family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 2 name: "High" } } is_default: true } } client_model_configs { label: "claude-opus-5-5-max" disabled: true context_window: 200000 model_uid: "claude-opus-5-5-max" model_info { family_uid: "claude-opus-5.5" } family { axes { key: "Effort" value { order: 4 name: "Max" } } } } client_model_configs { label: "MODEL_PRIVATE_1" context_window: 200000 model_uid: "MODEL_PRIVATE_1" } client_model_configs { label: "gpt-6-low" context_window: 200000 model_uid: "gpt-6-low" } client_model_configs { label: "gpt-6-high-priority" context_window: 200000 model_uid: "gpt-6-high-priority" }
...
