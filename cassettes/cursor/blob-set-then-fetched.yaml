version: 1
provider: cursor
about: The client keeps a blob for the server and returns it. Zero is a valid id.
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
    text: Stored and read.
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
      kv_server_message { id: 0 set_blob_args { blob_id: "\233A{\371\2459\177-sM\343\225t<\334\333\343`\245]\031/LUA\373$\310q^\215W" blob_data: "{\"todo\":\"first\"}" } }
      wait kv_client_message { id: 0 set_blob_result {} }
      interaction_update { text_delta { text: "Stored" } }
      kv_server_message { id: 1 get_blob_args { blob_id: "\233A{\371\2459\177-sM\343\225t<\334\333\343`\245]\031/LUA\373$\310q^\215W" } }
      wait kv_client_message { id: 1 get_blob_result { blob_data: "{\"todo\":\"first\"}" } }
      interaction_update { text_delta { text: " and read." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 155
