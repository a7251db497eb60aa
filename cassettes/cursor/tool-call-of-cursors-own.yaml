version: 1
provider: cursor
about: Cursor's own tools are reported for display, and are no call for the client.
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
    text: Searching. High at noon.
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
      interaction_update { text_delta { text: "Searching." } }
      # interaction_update { tool_call_started { call_id: "own_1" tool_call { } } }
      raw AAAAABkKFxIVCgVvd25fMRIMkgEJCgcKBXRpZGVz
      # interaction_update { tool_call_completed { call_id: "own_1" tool_call { } } }
      raw AAAAABkKFxoVCgVvd25fMRIMkgEJCgcKBXRpZGVz
      interaction_update { text_delta { text: " High at noon." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 115
