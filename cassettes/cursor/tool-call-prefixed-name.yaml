version: 1
provider: cursor
about: Cursor may put mcp_ and the client's identifier before a name.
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
      exec_server_message { id: 1 mcp { name: "mcp_ocx-client_get_weather" args { key: "city" value { string_value: "Oslo" } } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "mcp_ocx-client_get_weather" } exec_id: "exec-1" }
    completeAt: 111
    ending: stall
