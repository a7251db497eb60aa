version: 1
provider: cursor
about: Reasoning comes before the text, and stays apart from it.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: user
      content: 2+2?
  expect:
    text: Four.
    reasoning: Two and two.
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
      interaction_update { thinking_delta { text: "Two and" } }
      interaction_update { thinking_delta { text: " two." } }
      interaction_update { token_delta { tokens: 4 } }
      interaction_update { text_delta { text: "Four." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 70
