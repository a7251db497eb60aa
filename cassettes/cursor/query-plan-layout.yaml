version: 1
provider: cursor
about: A plan is shown as paragraphs, apart from the text before it.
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
    text: |+
      Tea

      Hot.

      Boil.



      Pour.

exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_query { id: 1 create_plan { args { plan: "Boil." overview: "Hot." name: "Tea" } } }
      wait interaction_response { id: 1 }
      interaction_query { id: 2 create_plan { args { plan: "Pour." } } }
      wait interaction_response { id: 2 }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 60
