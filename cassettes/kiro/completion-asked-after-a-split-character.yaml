version: 1
provider: kiro
about: A surrogate pair that straddles two events returns whole in the second request.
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
    parts:
    - text: Sunny 🙂
      phase: commentary
    - text: Fine.
      phase: final_answer
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Sunny \ud83d"}
      assistantResponseEvent {"content":"\ude42"}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 386
- request:
    method: POST
    path: /
  must:
    contains:
    - Sunny 🙂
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
