version: 1
provider: devin
about: The last turn's ids return, but a side turn has its own. Each prompt has an id, and a result with no call rides as
  the user's.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: Rain.
    state:
      cascadeId: cascade-1
      trajectoryId: trajectory-1
  expect:
    text: Fine.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    state:
      cascadeId: cascade-1
      trajectoryId: trajectory-1
    purpose: helper
  expect:
    text: Fine.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    state:
      cascadeId: 7
      trajectoryId: trajectory-1
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      cascade_id: cascade-1
      trajectory_reference:
        trajectory_id: trajectory-1
      chat_message_prompts:
      - message_id: '*-*-*'
      - source: USER
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      cascade_id: '*-*-*'
    lacks:
    - cascade-1
    - trajectory-1
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
- step: 2
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      cascade_id: '*-*-*'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
