version: 1
provider: cursor
about: Each kind of file access is refused in its own form, and the turn goes on.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: No access.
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
      exec_server_message { id: 1 read { path: "/ocx-no-such-folder/a" } exec_id: "exec-1" }
      wait exec_client_message { id: 1 read { error { error: "*" } } }
      exec_server_message { id: 2 ls { path: "/ocx-no-such-folder/a" } exec_id: "exec-2" }
      wait exec_client_message { id: 2 ls { error { error: "*" } } }
      exec_server_message { id: 3 grep { pattern: "x" path: "/ocx-no-such-folder/a" } exec_id: "exec-3" }
      wait exec_client_message { id: 3 grep { error { error: "*" } } }
      exec_server_message { id: 4 write { path: "/ocx-no-such-folder/a" file_text: "x" } exec_id: "exec-4" }
      wait exec_client_message { id: 4 write { rejected { reason: "*" } } }
      exec_server_message { id: 5 delete { path: "/ocx-no-such-folder/a" } exec_id: "exec-5" }
      wait exec_client_message { id: 5 delete { rejected { reason: "*" } } }
      exec_server_message { id: 6 diagnostics { path: "/ocx-no-such-folder/a" } exec_id: "exec-6" }
      wait exec_client_message { id: 6 diagnostics { error { error: "*" } } }
      interaction_update { text_delta { text: "No access." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 288
