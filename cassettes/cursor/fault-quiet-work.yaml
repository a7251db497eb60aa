version: 1
provider: cursor
about: Frames of real work that yield no event are no stall.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  timeouts:
    progress: 0.1
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Working, done.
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
      interaction_update { text_delta { text: "Working" } }
      # interaction_update { tool_call_started { call_id: "own_1" tool_call { } } }
      raw AAAAABkKFxIVCgVvd25fMRIMkgEJCgcKBXRpZGVz
      interaction_update { token_delta { tokens: 1 } }
      kv_server_message { id: 1 set_blob_args { blob_id: "\233A{\371\2459\177-sM\343\225t<\334\333\343`\245]\031/LUA\373$\310q^\215W" blob_data: "{\"todo\":\"first\"}" } }
      interaction_update { token_delta { tokens: 1 } }
      # interaction_update { tool_call_completed { call_id: "own_1" tool_call { } } }
      raw AAAAABkKFxoVCgVvd25fMRIMkgEJCgcKBXRpZGVz
      kv_server_message { id: 2 set_blob_args { blob_id: "P8\301f\246\t\244-\333\334#\365\253!\020\355B\331\203\343\366\241\304h\177\013\245L\004J\023\004" blob_data: "{\"todo\":\"second\"}" } }
      # interaction_update { tool_call_started { call_id: "own_1" tool_call { } } }
      raw AAAAABkKFxIVCgVvd25fMRIMkgEJCgcKBXRpZGVz
      # interaction_update { tool_call_completed { call_id: "own_1" tool_call { } } }
      raw AAAAABkKFxoVCgVvd25fMRIMkgEJCgcKBXRpZGVz
      interaction_update { text_delta { text: ", done." } }
      interaction_update { turn_ended { } }
      end {}
    gapsMs: 0 22 22 22 22 22 22 22 22
    completeAt: 314
