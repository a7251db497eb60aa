version: 1
provider: cursor
about: Where turn_ended has no counts, output is the sum of the token deltas, and the highest checkpoint is the total, not an addend.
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
    text: Counted.
    finish: stop
    usage:
      inputTokens: 1188
      outputTokens: 12
      estimated: true
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      conversation_checkpoint_update { token_details { used_tokens: 900 max_tokens: 200000 } }
      interaction_update { text_delta { text: "Counted" } }
      interaction_update { token_delta { tokens: 7 } }
      conversation_checkpoint_update { token_details { used_tokens: 1200 max_tokens: 200000 } }
      interaction_update { text_delta { text: "." } }
      interaction_update { token_delta { tokens: 5 } }
      conversation_checkpoint_update { token_details { used_tokens: 1100 max_tokens: 200000 } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 109
