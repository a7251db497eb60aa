version: 1
provider: cursor
about: A bare resource_exhausted past half the window is an overflow.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error: CONTEXT_LENGTH_EXCEEDED
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      conversation_checkpoint_update { token_details { used_tokens: 190000 max_tokens: 200000 } }
      interaction_update { text_delta { text: "So" } }
      end {"error":{"code":"resource_exhausted","message":"Error"}}
...
