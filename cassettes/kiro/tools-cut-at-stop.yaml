version: 1
provider: kiro
about: A call is closed around JSON that is not whole.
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
    error:
    - STREAM_TRUNCATED
    - PROTOCOL_ERROR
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
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\": \"Par"}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 595
