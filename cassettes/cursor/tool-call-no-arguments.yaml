version: 1
provider: cursor
about: A tool without parameters is called with an empty object.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Time?
    tools:
    - name: now
      description: The time.
      parameters:
        type: object
        properties: {}
  expect:
    text: ''
    calls:
    - name: now
      arguments: {}
      id: call_1
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { tool_call_started { call_id: "call_1" tool_call { mcp_tool_call { args { name: "now" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "now" } } } } }
      exec_server_message { id: 1 mcp { name: "now" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "now" } exec_id: "exec-1" }
    completeAt: 102
    ending: stall
