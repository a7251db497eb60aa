version: 1
provider: kiro
about: A question that only the user can answer ends the turn through the same tool, as its contract says.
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
    - text: Which Paris do you mean?
      phase: final_answer
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    contains:
    - only the user can give
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","input":"{\"answer\":\"Which Paris do you mean?\"}"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 668
