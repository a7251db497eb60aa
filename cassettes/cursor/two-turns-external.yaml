version: 1
provider: cursor
about: An external model gets a result as marked assistant text in the roots, and a request to go on. The checkpoint of a
  turn with a call is not reused.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: user
      content: Weather in Oslo?
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
          days:
            type: integer
        required:
        - city
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
    finish: tool_calls
- continues: true
  request:
    messages:
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: -4 C, snow
  expect:
    text: Snow.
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
      conversation_checkpoint_update { token_details { used_tokens: 300 max_tokens: 200000 } }
      interaction_update { tool_call_started { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } } }
      exec_server_message { id: 1 mcp { name: "get_weather" args { key: "city" value { string_value: "Oslo" } } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } exec_id: "exec-1" }
    completeAt: 166
    ending: stall
- step: 1
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      conversation: 1
      usedTokens: null
      action: user_message_action
      roots:
      - role: system
      - role: user
      - role: assistant
        content:
        - type: text
          text: '[Tool Result]*-4 C, snow*'
    lacks:
    - mcpToolCall
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Snow." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
