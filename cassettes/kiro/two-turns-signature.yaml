version: 1
provider: kiro
about: A reasoning blob that comes after the call returns next turn in the field that it came in (signature).
provenance:
  kind: authored
  source: a description of the unofficial protocol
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
    reasoning:
      effort: low
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: tooluse_a
    finish: tool_calls
- continues: true
  request:
    messages:
    - role: tool
      content:
      - type: tool_result
        id: tooluse_a
        content: 18 C
  expect:
    text: Fine.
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
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a"}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\":"}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":" \"Paris\"}"}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","stop":true}
      reasoningContentEvent {"text":"...","signature":".KTR~~c2lnbmVk"}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 905
- step: 1
  request:
    method: POST
    path: /
  must:
    contains:
    - .KTR~~c2lnbmVk
    lacks:
    - redactedContent
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
