version: 1
provider: cursor
about: The server may ask for the request context again at any time.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: One moment.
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
      interaction_update { text_delta { text: "One" } }
      exec_server_message { id: 1 request_context { } exec_id: "exec-1" }
      wait exec_client_message { id: 1 request_context { success {} } }
      interaction_update { text_delta { text: " moment." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 61
