version: 1
provider: cursor
about: A tool is callable only if mcp_tools lists it too, beside the request context.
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
        city: Oslo
      id: call_1
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      tools:
      - name: get_weather
        toolName: get_weather
        inputSchema:
          type: object
          properties:
            city:
              type: string
            days:
              type: integer
          required:
          - city
      contextTools:
      - name: get_weather
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      exec_server_message { id: 1 mcp { name: "get_weather" args { key: "city" value { string_value: "Oslo" } } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } exec_id: "exec-1" }
    completeAt: 81
    ending: stall
