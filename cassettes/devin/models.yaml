version: 1
provider: devin
about: Models outside the account's plan are left out.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- op: listModels
  expect:
    models:
    - swe-1-6
    - kimi-k3
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetCascadeModelConfigs
  response:
    headers:
      content-type: application/proto
    notation: proto:ocx.devin.GetCascadeModelConfigsResponse
    body: |
      client_model_configs { label: "swe-1-6" context_window: 200000 model_uid: "swe-1-6" } client_model_configs { label: "glm-6" disabled: true context_window: 200000 model_uid: "glm-6" } client_model_configs { label: "kimi-k3" context_window: 200000 model_uid: "kimi-k3" }
...
