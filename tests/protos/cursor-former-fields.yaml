version: 1
provider: cursor
about: Every field that an earlier release spelled under a name that the schema no longer has.
provenance:
  kind: authored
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
    notation: connect:ocx.cursor.AgentClientMessage
    body: |
      interaction_response { id: 1 exa_search { approved { } } }
      interaction_response { id: 2 exa_fetch { rejected { reason: "no" } } }
      exec_client_message { id: 3 shell { success { command: "true" aborted: true } } }
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_query { id: 1 exa_search { } }
      wait interaction_response { id: 1 exa_search { approved {} } }
      interaction_query { id: 2 exa_fetch { } }
      wait interaction_response { id: 2 exa_fetch { approved {} } }
      interaction_update { tool_call_completed { tool_call { mcp_tool_call { args { args { key: "k" value { bool_value: true } } } result { tool_not_found { name: "n" } } } } } }
      conversation_checkpoint_update { refs_2: "b" refs_3: "c" refs_6: "f" refs_6: "F" refs_7: "g" refs_11: "k" map_12 { key: "l" value: "L" } refs_13: "m" map_15 { key: "o" value: "O" } map_16 { key: "p" value: "P" } }
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
