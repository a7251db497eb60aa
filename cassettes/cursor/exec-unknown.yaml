version: 1
provider: cursor
about: An exec of a later schema (case 27) is thrown and closed, or the turn would hang.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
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
      # exec_server_message { id: 3 }
      raw AAAAAAcSBQgD2gEA
      wait exec_client_control_message { throw { id: 3 } }
      wait exec_client_control_message { stream_close { id: 3 } }
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 37
