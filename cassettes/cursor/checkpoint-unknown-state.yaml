version: 1
provider: cursor
about: State from before a restart, or from elsewhere, means full replay.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: system
      content: Answer in one line.
    - role: user
      content: Name a colour.
    - role: assistant
      content: Teal.
    - role: user
      content: Another?
    state:
      cursor:
        checkpoint: gone
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      usedTokens: null
      roots:
      - role: system
      - role: user
        content:
        - type: text
          text: Name a colour.
        id: null
      - role: assistant
        content:
        - type: text
          text: Teal.
        id: null
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
