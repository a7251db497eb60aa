version: 1
provider: cursor
about: Argument text is cumulative, and a completion may carry nothing but the id.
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
        city: Rome
        days: 3
      id: call_1
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { partial_tool_call { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: "{\"ci" } }
      interaction_update { partial_tool_call { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: "{\"city\":\"Rome\"," } }
      interaction_update { partial_tool_call { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: "{\"city\":\"Rome\",\"days\":3}" } }
      interaction_update { partial_tool_call { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: "{\"city\"" } }
      interaction_update { tool_call_completed { call_id: "call_1" } }
    completeAt: 351
    ending: stall
