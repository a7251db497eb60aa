version: 1
provider: cursor
about: A namespace travels in the name, and comes back apart from it.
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
      namespace: sky
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
      namespace: sky
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      tools:
      - name: sky__get_weather
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      exec_server_message { id: 1 mcp { name: "sky__get_weather" args { key: "city" value { string_value: "Oslo" } } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "sky__get_weather" } exec_id: "exec-1" }
    completeAt: 91
    ending: stall
