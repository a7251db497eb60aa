version: 1
provider: cursor
about: The server goes away with a blob request unanswered.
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
    error:
    - STREAM_TRUNCATED
    - PROTOCOL_ERROR
    - CONNECTION_FAILED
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
      kv_server_message { id: 1 get_blob_args { blob_id: "\266\205e\317V\231\'?j!\204{?\344G&7L\275l;\375\310)R\177\035\262\240PCA" } }
    ending: cut
