version: 1
provider: cursor
about: A caller that asks for a fresh start gets full replay in a new conversation, though its thread has a checkpoint.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: system
      content: Answer in one line.
    - role: user
      content: Name a colour.
  incoming:
    x-codex-parent-thread-id: thread-7
  expect:
    text: Teal.
    finish: stop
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
      content: Another?
    state:
      cursor:
        fresh: true
  incoming:
    x-codex-parent-thread-id: thread-7
  expect:
    text: Ochre.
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
      interaction_update { text_delta { text: "Teal." } }
      interaction_update { token_delta { tokens: 2 } }
      kv_server_message { id: 1 set_blob_args { blob_id: "6\262I\256\213?\007\023\316\241\322\270\274:\\\3112M\247\220{\232>\t\377r\363s\266v|\237" blob_data: "{\"role\":\"system\",\"content\":\"Answer in one line.\"}" } }
      kv_server_message { id: 2 set_blob_args { blob_id: "\323\001\251Y\204\364s%?\302JJ\241j\310\346\331\036Z\307?\314\370\316,F\252\310A\223\251\232" blob_data: "{\"role\":\"user\",\"content\":[{\"type\":\"text\",\"text\":\"Name a colour.\"}],\"id\":\"server-1\"}" } }
      kv_server_message { id: 3 set_blob_args { blob_id: "\314\230\314o\217\301\225\347E\312\251h\276\275L\254q;\022Tw\366\243\374jWe\273.]\372\252" blob_data: "{\"role\":\"assistant\",\"content\":[{\"type\":\"text\",\"text\":\"Teal.\"}],\"id\":\"server-2\"}" } }
      wait kv_client_message { id: 1 set_blob_result {} }
      wait kv_client_message { id: 2 set_blob_result {} }
      wait kv_client_message { id: 3 set_blob_result {} }
      interaction_update { turn_ended { } }
      conversation_checkpoint_update { root_prompt_messages_json: "6\262I\256\213?\007\023\316\241\322\270\274:\\\3112M\247\220{\232>\t\377r\363s\266v|\237" root_prompt_messages_json: "\323\001\251Y\204\364s%?\302JJ\241j\310\346\331\036Z\307?\314\370\316,F\252\310A\223\251\232" root_prompt_messages_json: "\314\230\314o\217\301\225\347E\312\251h\276\275L\254q;\022Tw\366\243\374jWe\273.]\372\252" token_details { used_tokens: 120 max_tokens: 200000 } }
      end {}
    completeAt: 388
- step: 1
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      usedTokens: null
      roots:
      - role: system
      - role: user
        content:
        - type: text
          text: Name a colour.
        id: null
      - role: assistant
        content:
        - type: text
          text: Teal.
        id: null
      conversation: 2
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Ochre." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 26
