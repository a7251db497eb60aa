version: 1
provider: cursor
about: A query of a later schema (case 60) is answered with its id alone.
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
      # interaction_query { id: 5 }
      raw AAAAAAc6BQgF4gMA
      wait interaction_response { id: 5 }
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 37
