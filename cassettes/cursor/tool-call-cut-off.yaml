version: 1
provider: cursor
about: The body ends inside the arguments, which a lenient parser could complete.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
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
    error: STREAM_TRUNCATED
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
      interaction_update { partial_tool_call { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: "{\"city\":\"Oslo\"" } }
...
