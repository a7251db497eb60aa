version: 1
provider: devin
about: A bare invalid_argument for a prompt that fills the window is an overflow.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: 'Many more words. Many more words. Many more words. Many more words. Many more words. Many more words. Many
        more words. Many more words. Many more words. Many more words. Many more words. Many more words. '
  expect:
    error: CONTEXT_LENGTH_EXCEEDED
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
      client_model_configs { label: "swe-1-6" context_window: 40 model_uid: "swe-1-6" }
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      end {"error":{"code":"invalid_argument","message":"an internal error occurred (trace ID: 5f3a9c0d)"}}
    completeAt: 102
