version: 1
provider: kiro
about: Two completion calls.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features:
- presets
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
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","input":"{\"answer\":\"A.\"}"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","stop":true}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_again"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_again","input":"{\"answer\":\"B.\"}"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_again","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 1168
