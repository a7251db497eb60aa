version: 1
provider: cursor
about: A second call opens only after the first has committed. Ending at the first would lose it.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Oslo and Rome?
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
    - name: get_weather
      arguments:
        city: Rome
        days: 3
      id: call_2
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
      exec_server_message { id: 1 mcp { name: "get_weather" args { key: "city" value { string_value: "Oslo" } } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } exec_id: "exec-1" }
      interaction_update { token_delta { tokens: 3 } }
      interaction_update { tool_call_started { call_id: "call_2" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_2" provider_identifier: "ocx-client" tool_name: "get_weather" } } } } }
      exec_server_message { id: 2 mcp { name: "get_weather" args { key: "city" value { string_value: "Rome" } } args { key: "days" value { number_value: 3.0 } } tool_call_id: "call_2" provider_identifier: "ocx-client" tool_name: "get_weather" } exec_id: "exec-2" }
    chunks: '261'
    completeAt: 81
    ending: stall
