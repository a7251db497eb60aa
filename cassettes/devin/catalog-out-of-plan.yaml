version: 1
provider: devin
about: A disabled model fails before the chat request.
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
    error: MODEL_NOT_FOUND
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
      client_model_configs { label: "swe-1-6" disabled: true context_window: 200000 model_uid: "swe-1-6" } client_model_configs { label: "kimi-k3" context_window: 200000 model_uid: "kimi-k3" }
...
