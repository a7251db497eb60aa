version: 1
provider: cursor
about: turn_ended completes the turn, though the body then closes with no end frame.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: All said.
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
      interaction_update { text_delta { text: "All" } }
      interaction_update { text_delta { text: " said." } }
      interaction_update { turn_ended { } }
    completeAt: 40
