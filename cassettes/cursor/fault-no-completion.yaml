version: 1
provider: cursor
about: The body ends tidily after text, with neither turn_ended nor an end frame.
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
    text: So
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
      interaction_update { text_delta { text: "So" } }
      conversation_checkpoint_update { token_details { used_tokens: 50 max_tokens: 200000 } }
...
