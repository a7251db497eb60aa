version: 1
provider: cursor
about: A query blocks the turn until it is answered, one way or the other.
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
    text: Searching. Found.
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
      interaction_update { text_delta { text: "Searching." } }
      interaction_query { id: 1 web_search { } }
      wait interaction_response { id: 1 web_search {} }
      interaction_update { heartbeat { } }
      interaction_update { text_delta { text: " Found." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 68
