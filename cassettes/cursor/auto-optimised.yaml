version: 1
provider: cursor
about: An auto model is `default` with an optimization parameter.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: auto-cost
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
  must:
    json:
      modelDetails:
        modelId: default
      requestedModel:
        parameters:
        - id: optimization
          value: cost
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
