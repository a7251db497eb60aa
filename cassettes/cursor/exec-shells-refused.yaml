version: 1
provider: cursor
about: A streamed shell stays pending until stream_close, even when it is refused.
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
    text: No shell.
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
      exec_server_message { id: 1 shell { command: "true" } exec_id: "exec-1" }
      wait exec_client_message { id: 1 shell { failure { exit_code: 1 } } }
      exec_server_message { id: 2 shell_stream { command: "true" } exec_id: "exec-2" }
      wait exec_client_message { id: 2 shell_stream { start {} } }
      wait exec_client_message { id: 2 shell_stream { exit { code: 1 } } }
      wait exec_client_message { id: 2 shell { failure {} } }
      wait exec_client_control_message { stream_close { id: 2 } }
      exec_server_message { id: 3 exec_id: "exec-3" background_shell_spawn { command: "true" } }
      wait exec_client_message { id: 3 background_shell_spawn { error {} } }
      exec_server_message { id: 4 exec_id: "exec-4" write_shell_stdin { shell_id: 1 chars: "y" } }
      wait exec_client_message { id: 4 write_shell_stdin { error {} } }
      interaction_update { text_delta { text: "No shell." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 130
