version: 1
provider: cursor
about: Effort forms fold into their base, models outside the plan are left out, and the auto rows stay.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- op: listModels
  expect:
    models:
    - auto
    - auto-cost
    - auto-balance
    - auto-intelligence
    - composer-2.5
    - claude-opus-5
    - grok-4.5
    - grok-4.5-fast
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/GetUsableModels
  response:
    headers:
      content-type: application/proto
    notation: proto:ocx.cursor.GetUsableModelsResponse
    body: |
      models { model_id: "default" } models { model_id: "composer-2.5" } models { model_id: "claude-opus-5-low" } models { model_id: "claude-opus-5-max" } models { model_id: "cursor-grok-4.5-high" }
...
