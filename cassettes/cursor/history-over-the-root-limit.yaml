version: 1
provider: cursor
about: An outside model takes a limited number of roots. The newest turn keeps its question, its results and the latest of
  the rest, and the model is told that messages were left out.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: system
      content: S
    - role: user
      content: Old.
    - role: assistant
      content: Gone.
    - role: user
      content: New.
    - role: assistant
      content: One.
    - role: assistant
      content: Two.
    - role: assistant
      content:
      - type: text
        text: Three.
      - type: tool_call
        id: call_1
        name: get_weather
        arguments:
          city: Oslo
      - type: tool_call
        id: call_2
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: Rain today.
      - type: tool_result
        id: call_2
        content: Sun.
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      roots:
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - '*'
      - role: system
        content: '*left out*'
      - role: user
        content:
        - text: New.
      - role: assistant
        content:
        - text: Two.
      - role: assistant
        content:
        - text: Three.
      - role: assistant
        content:
        - text: '*Rain today.'
      - role: assistant
        content:
        - text: '*Sun.'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
