version: 1
provider: cursor
about: Earlier results reach the model, a failed one too.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: user
      content: Oslo and Rome?
    - role: assistant
      content:
      - type: tool_call
        id: call_1
        name: get_weather
        arguments:
          city: Oslo
      - type: tool_call
        id: call_2
        name: get_weather
        arguments:
          city: Rome
          days: 3
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: -4 C, snow
    - role: tool
      content:
      - type: tool_result
        id: call_2
        content: station offline
        isError: true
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
    text: Snow in Oslo.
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
      interaction_update { text_delta { text: "Snow in Oslo." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 33
