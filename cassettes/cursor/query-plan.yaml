version: 1
provider: cursor
about: A plan is accepted, and shown as text.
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
    parts:
    - type: text
      text: '*1. Boil water.*'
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
      interaction_query { id: 1 create_plan { args { plan: "1. Boil water." } } }
      wait interaction_response { id: 1 create_plan { result { success {} } } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 38
