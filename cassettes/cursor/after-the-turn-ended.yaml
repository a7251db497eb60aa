version: 1
provider: cursor
about: Nothing after turn_ended adds to the answer, or fails it.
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
    text: Yes.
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
      interaction_update { text_delta { text: "Yes." } }
      interaction_update { turn_ended { } }
      interaction_update { text_delta { text: "No." } }
      exec_server_message { id: 1 mcp { name: "get_weather" tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "get_weather" } exec_id: "exec-1" }
      wait exec_client_message { id: 1 mcp { error { error: "*" } } }
      end {"error":{"code":"internal","message":"Error"}}
    completeAt: 24
