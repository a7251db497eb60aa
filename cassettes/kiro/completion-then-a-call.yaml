version: 1
provider: kiro
about: Asked again, the model makes a real call.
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
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: tooluse_a
    finish: tool_calls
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
      assistantResponseEvent {"content":"Checking."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 255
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
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 755
