version: 1
provider: cursor
about: A model with tiers is refused under its bare id, and only the account's list says which tiers it has. The effort
  goes in the id, or in a parameter of requested_model.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
steps:
- request:
    model: kestrel-2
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
    headers:
      content-type: application/proto
    notation: proto:ocx.cursor.GetUsableModelsResponse
    body: |
      models { model_id: "composer-2.5" } models { model_id: "kestrel-2-low" } models { model_id: "kestrel-2-high" } models { model_id: "kestrel-2-max" }
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    contains:
    - kestrel-2
    - high"
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
