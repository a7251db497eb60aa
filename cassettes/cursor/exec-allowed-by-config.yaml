version: 1
provider: cursor
about: The older spelling of the opt-in runs a command while nativeLocalExec is unset.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  unsafeAllowNativeLocalExec: true
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: It ran.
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
      exec_server_message { id: 1 shell { command: "echo ocx" } exec_id: "exec-1" }
      wait exec_client_message { id: 1 shell { success { stdout: "ocx*" } } }
      interaction_update { text_delta { text: "It ran." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 56
