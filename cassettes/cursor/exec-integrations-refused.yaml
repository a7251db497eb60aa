version: 1
provider: cursor
about: MCP resources and the desktop have opt-ins of their own, which nativeLocalExec is not.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  nativeLocalExec: 'on'
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Not set up.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      exec_server_message { id: 1 exec_id: "exec-1" list_mcp_resources { } }
      wait exec_client_message { id: 1 list_mcp_resources { error {} } }
      exec_server_message { id: 2 exec_id: "exec-2" read_mcp_resource { server: "docs" uri: "docs://a" } }
      wait exec_client_message { id: 2 read_mcp_resource { error {} } }
      exec_server_message { id: 3 exec_id: "exec-3" computer_use { tool_call_id: "c1" } }
      wait exec_client_message { id: 3 computer_use { error {} } }
      exec_server_message { id: 4 exec_id: "exec-4" record_screen { mode: START } }
      wait exec_client_message { id: 4 record_screen { failure {} } }
      interaction_update { text_delta { text: "Not set up." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 133
