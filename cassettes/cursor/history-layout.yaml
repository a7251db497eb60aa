version: 1
provider: cursor
about: A developer speaks as the user, and each past user message opens a turn with its steps.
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
    - role: developer
      content: No puns.
    - role: user
      content: Name a colour.
    - role: assistant
      content:
      - type: thinking
        text: Private.
      - type: text
        text: Teal.
    - role: user
      content: Another?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      roots:
      - role: system
      - role: user
        content:
        - type: text
          text: No puns.
      - role: user
        content:
        - type: text
          text: Name a colour.
      - role: assistant
        content:
        - type: text
          text: Teal.
      message:
        text: Another?
        mode: 1
        selectedContext: {}
    lacks:
    - Private.
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
