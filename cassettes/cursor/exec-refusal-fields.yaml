version: 1
provider: cursor
about: A refusal names what was refused, and says why.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features:
- presets
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: No.
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      exec_server_message { id: 1 shell_stream { command: "true" working_directory: "/ocx-no-such-folder" } exec_id: "exec-1" }
      wait exec_client_message { id: 1 shell_stream { stderr { data: "*" } } }
      wait exec_client_message { id: 1 shell_stream { exit { code: 1 cwd: "/ocx-no-such-folder" aborted: true } } }
      wait exec_client_message { id: 1 shell { failure { command: "true" stderr: "*" aborted: true } } }
      exec_server_message { id: 2 delete { path: "/ocx-no-such-folder/a" } exec_id: "exec-2" }
      wait exec_client_message { id: 2 delete { rejected { path: "/ocx-no-such-folder/a" } } }
      exec_server_message { id: 3 read { path: "/ocx-no-such-folder/a" } exec_id: "exec-3" }
      wait exec_client_message { id: 3 read { error { path: "/ocx-no-such-folder/a" } } }
      interaction_update { text_delta { text: "No." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 153
