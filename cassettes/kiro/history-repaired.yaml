version: 1
provider: kiro
about: An odd id is rewritten on both sides, a blank result gets text, and a missing one is said to be missing.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Go.
    - role: assistant
      content:
      - type: tool_call
        id: fc.1|x
        name: get_weather
        arguments:
          city: Paris
      - type: tool_call
        id: b
        name: get_weather
        arguments:
          city: Rome
    - role: tool
      content:
      - type: tool_result
        id: fc.1|x
        content: ''
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        currentMessage:
          userInputMessage:
            userInputMessageContext:
              toolResults:
              - status: success
                content:
                - text: '*'
              - toolUseId: b
                status: error
    lacks:
    - fc.1|x
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","input":"{\"answer\":\"Fine.\"}"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 649
