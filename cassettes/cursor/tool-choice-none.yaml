version: 1
provider: cursor
about: With no way to forbid a call, toolChoice none offers no tools.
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
    toolChoice: none
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    lacks:
    - get_weather
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
