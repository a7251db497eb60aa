version: 1
provider: cursor
about: A search or a fetch that Cursor runs is approved; a question or a change of mode, which needs a user, is rejected.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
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
      interaction_query { id: 0 web_search { } }
      wait interaction_response { id: 0 web_search { approved {} } }
      interaction_query { id: 1 web_fetch { } }
      wait interaction_response { id: 1 web_fetch { approved {} } }
      interaction_query { id: 3 ask_question { } }
      wait interaction_response { id: 3 ask_question { result { rejected { reason: "*" } } } }
      interaction_query { id: 4 switch_mode { } }
      wait interaction_response { id: 4 switch_mode { rejected { reason: "*" } } }
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 69
