version: 1
provider: cursor
about: nativeLocalExec outranks the older spelling, and codex-sandbox denies.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  unsafeAllowNativeLocalExec: true
  nativeLocalExec: codex-sandbox
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Refused.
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
      wait exec_client_message { id: 1 shell { failure { aborted: true } } }
      interaction_update { text_delta { text: "Refused." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 57
