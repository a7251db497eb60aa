version: 1
provider: cursor
about: grok-4.5-fast is grok-4.5 with parameters, and no model_details.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: cursor/grok-4.5-fast
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: medium
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      modelDetails: null
      requestedModel:
        modelId: grok-4.5
        parameters:
        - id: effort
          value: medium
        - id: fast
          value: 'true'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
