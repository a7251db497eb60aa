version: 1
provider: cursor
about: turn_ended has the counts, and they outrank the deltas and the checkpoint. The input includes the cached tokens.
provenance:
  kind: authored
  source: the behaviour and the schema of @cursor/sdk 1.5.3
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
    usage:
      inputTokens: 46965
      outputTokens: 40
      cachedInputTokens: 42036
      cacheWriteTokens: 4927
      reasoningTokens: 31
      estimated: false
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { token_delta { tokens: 2 } }
      conversation_checkpoint_update { token_details { used_tokens: 23000 max_tokens: 200000 } }
      interaction_update { turn_ended { input_tokens: 46965 output_tokens: 40 cache_read_tokens: 42036 cache_write_tokens: 4927 reasoning_tokens: 31 } }
      end {}
    completeAt: 68
