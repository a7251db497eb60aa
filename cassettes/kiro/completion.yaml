version: 1
provider: kiro
about: The completion tool's answer is the final answer, though commentary said the same. The call never shows.
provenance:
  kind: authored
  source: a description of the unofficial protocol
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
    parts:
    - text: It is 18 C.
      phase: commentary
    - text: It is 18 C.
      phase: final_answer
    finish: stop
    requests: 1
exchanges:
- request:
    method: POST
    path: /
  must:
    contains:
    - codex_kiro_final_answer
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"It is 18 C."}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","input":"{\"answer\":\"It is 18 C.\"}"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 788
