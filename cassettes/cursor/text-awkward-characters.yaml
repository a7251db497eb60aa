version: 1
provider: cursor
about: Line separators, NUL and astral characters cross the frames unchanged.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Grüße aus 東京 🙂
  expect:
    text: "Grüße\L\N次\r\n\U0001F642\0"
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
      interaction_update { text_delta { text: "Grüße\342\200\250" } }
      interaction_update { text_delta { text: "\302\205次\r\n" } }
      interaction_update { text_delta { text: "🙂\000" } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 64
