version: 1
provider: cursor
about: An end frame with no turn_ended before it is a dropped run, though it holds no error.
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
    text: Short answer.
    error: STREAM_TRUNCATED
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Short" } }
      interaction_update { text_delta { text: " answer." } }
      end {}
...
