version: 1
provider: cursor
about: Several requests come at once, and may be answered in any order.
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
    text: Three kept.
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
      kv_server_message { id: 1 set_blob_args { blob_id: "\233A{\371\2459\177-sM\343\225t<\334\333\343`\245]\031/LUA\373$\310q^\215W" blob_data: "{\"todo\":\"first\"}" } }
      kv_server_message { id: 2 set_blob_args { blob_id: "P8\301f\246\t\244-\333\334#\365\253!\020\355B\331\203\343\366\241\304h\177\013\245L\004J\023\004" blob_data: "{\"todo\":\"second\"}" } }
      kv_server_message { id: 3 set_blob_args { blob_id: "\n\323\236P\330\310\034\322\377\264q\030\313u\327\362\007\335\347\305@~\002L\351\021\250\273aW\226\212" blob_data: "{\"todo\":\"third\"}" } }
      wait kv_client_message { id: 3 set_blob_result {} }
      wait kv_client_message { id: 1 set_blob_result {} }
      wait kv_client_message { id: 2 set_blob_result {} }
      kv_server_message { id: 4 get_blob_args { blob_id: "\n\323\236P\330\310\034\322\377\264q\030\313u\327\362\007\335\347\305@~\002L\351\021\250\273aW\226\212" } }
      kv_server_message { id: 5 get_blob_args { blob_id: "\233A{\371\2459\177-sM\343\225t<\334\333\343`\245]\031/LUA\373$\310q^\215W" } }
      wait kv_client_message { id: 5 get_blob_result { blob_data: "{\"todo\":\"first\"}" } }
      wait kv_client_message { id: 4 get_blob_result { blob_data: "{\"todo\":\"third\"}" } }
      interaction_update { text_delta { text: "Three kept." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 311
