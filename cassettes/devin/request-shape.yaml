version: 1
provider: devin
about: The doubled key, the client's identity and the fixed settings. A temperature of 0 is raised a little.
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
      content: Hello?
    temperature: 0
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    headers:
      authorization: Basic {key}-{key}
      connect-protocol-version: '1'
    json:
      metadata:
        ide_name: chisel
        api_key: '{key}'
        fingerprint: '*'
      prompt: ''
      request_type: 5
      planner_mode: 1
      cascade_id: '*'
      configuration:
        max_tokens: '8192'
        max_newlines: '128000'
        temperature: 0.0001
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
