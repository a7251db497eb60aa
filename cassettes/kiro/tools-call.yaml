version: 1
provider: kiro
about: Text, and then a call.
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
  expect:
    text: Looking.
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: tooluse_a
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Looking."}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a"}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\":"}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":" \"Paris\"}"}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 885
