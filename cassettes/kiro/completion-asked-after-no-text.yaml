version: 1
provider: kiro
about: With tools on, a turn that ends with nothing said is asked once for its answer.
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
      content: What is the weather in Paris?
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
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 124
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        history: null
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
