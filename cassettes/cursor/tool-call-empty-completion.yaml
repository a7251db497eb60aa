version: 1
provider: cursor
about: A completion that names the tool but has no arguments yet waits for the exec.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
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
        city: Oslo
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
      interaction_update { tool_call_started { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } } }
      interaction_update { tool_call_completed { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } } }
      exec_server_message { id: 1 mcp { name: "get_weather" args { key: "city" value { string_value: "Oslo" } } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } exec_id: "exec-1" }
    completeAt: 138
    ending: stall
