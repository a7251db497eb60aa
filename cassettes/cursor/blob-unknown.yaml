version: 1
provider: cursor
about: A request for a blob that the client never had still gets its answer.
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
    text: Looking on.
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
      interaction_update { text_delta { text: "Looking" } }
      kv_server_message { id: 7 get_blob_args { blob_id: "\266\205e\317V\231\'?j!\204{?\344G&7L\275l;\375\310)R\177\035\262\240PCA" } }
      wait kv_client_message { id: 7 get_blob_result {} }
      interaction_update { text_delta { text: " on." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 87
