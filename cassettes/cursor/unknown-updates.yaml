version: 1
provider: cursor
about: Updates, messages and fields of a later schema are skipped.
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
    text: Still here.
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
      interaction_update { text_delta { text: "Still" } }
      # interaction_update { }
      raw AAAAAAYKBCoCCAc=
      # interaction_update { }
      raw AAAAAAUKA4IBAA==
      # empty
      raw AAAAAAbCAgNuZXc=
      exec_server_control_message { }
      interaction_update { text_delta { text: " here." } }
      interaction_update { turn_ended { input_tokens: 9 output_tokens: 2 cache_read_tokens: 5 } }
      end {"metadata":{"x-served-by":["a"]}}
    completeAt: 87
