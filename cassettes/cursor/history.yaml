version: 1
provider: cursor
about: The server fetches each blob that the request names, and the model finds the history in the roots.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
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
      content: And a fruit?
    - role: assistant
      content: Quince.
    - role: user
      content: Put them together.
  expect:
    text: Teal quince.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Teal quince." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 32
