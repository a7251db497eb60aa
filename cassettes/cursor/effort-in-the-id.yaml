version: 1
provider: cursor
about: A tiered model takes its effort as a suffix. Opus 5 works only under its thinking ids.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-opus-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: xhigh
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
        modelId: claude-opus-5-thinking-xhigh
      requestedModel: null
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
