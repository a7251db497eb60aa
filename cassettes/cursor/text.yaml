version: 1
provider: cursor
about: 'A whole turn in Cursor''s order: deltas, the last blob, turn_ended, a final checkpoint and the end frame.'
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
    text: Good morning.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    headers:
      authorization: Bearer {key}
    json:
      action: user_message_action
      message:
        text: '*Hello?*'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { heartbeat { } }
      interaction_update { text_delta { text: "Good" } }
      interaction_update { token_delta { tokens: 1 } }
      interaction_update { text_delta { text: " morning" } }
      interaction_update { token_delta { tokens: 1 } }
      interaction_update { heartbeat { } }
      interaction_update { text_delta { text: "." } }
      interaction_update { token_delta { tokens: 1 } }
      kv_server_message { id: 1 set_blob_args { blob_id: "i\000\315}dt%W\246\031\230\233v\216Ka\2579m2*\323\372\003j\277\345\207\306\221\352\307" blob_data: "{\"note\":\"kept by the server\"}" } }
      wait kv_client_message { id: 1 set_blob_result {} }
      interaction_update { turn_ended { } }
      conversation_checkpoint_update { token_details { used_tokens: 40 max_tokens: 200000 } }
      end {}
    completeAt: 182
