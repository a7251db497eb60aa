version: 1
provider: cursor
about: When the account's list cannot be had, the turn goes on with the tiers that the adapter knows.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: gpt-5.5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
  expect:
    text: Fine.
    finish: stop
exchanges:
- optional: true
  request:
    method: POST
    path: /agent.v1.AgentService/GetUsableModels
  response:
    status: 503
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      modelDetails:
        modelId: gpt-5.5-high
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
