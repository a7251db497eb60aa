version: 1
provider: cursor
about: An effort that the model lacks goes to the nearest tier.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: glm-5.2
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      modelDetails:
        modelId: glm-5.2-high
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
