version: 1
provider: cursor
about: A call that is completed with half of its arguments is not released.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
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
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { partial_tool_call { call_id: "call_1" tool_call { mcp_tool_call { args { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } } } args_text_delta: "{\"city\":\"Os" } }
      interaction_update { tool_call_completed { call_id: "call_1" } }
      interaction_update { turn_ended { } }
      end {}
...
