version: 1
provider: cursor
about: A call may lack its owner, its tool_name or its id, and be known under two ids.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features:
- presets
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: exec-1
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
    - name: get_weather
      arguments: {}
      id: call_2
    - name: get_weather
      arguments: {}
      id: call_3
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      exec_server_message { id: 1 mcp { name: "get_weather" args { key: "city" value { string_value: "Oslo" } } } exec_id: "exec-1" }
    completeAt: 48
    ending: stall
- step: 1
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { tool_call_started { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "inner" provider_identifier: "ocx-client" tool_name: "get_weather" } } } } }
      interaction_update { tool_call_completed { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "inner" provider_identifier: "ocx-client" } } } } }
      exec_server_message { id: 1 mcp { name: "get_weather" args { key: "city" value { string_value: "Oslo" } } tool_call_id: "inner" provider_identifier: "ocx-client" tool_name: "get_weather" } exec_id: "exec-1" }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 123
    ending: stall
- step: 2
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { partial_tool_call { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: "{\"city\":\"Oslo\"}" } }
      interaction_update { tool_call_completed { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } } }
      interaction_update { tool_call_completed { call_id: "call_2" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_2" provider_identifier: "ocx-client" tool_name: "get_weather" } } } } }
      interaction_update { partial_tool_call { call_id: "call_3" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_3" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: " null" } }
      interaction_update { tool_call_completed { call_id: "call_3" } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 155
    ending: stall
