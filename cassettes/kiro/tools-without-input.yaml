version: 1
provider: kiro
about: No input means no arguments if the call was closed, and not if the limit closed it. Later pieces need no name.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments: {}
      id: tooluse_a
    finish: tool_calls
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: tooluse_a
    finish: length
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
      toolUseEvent {"input":" "}
      toolUseEvent {"stop":true}
      metadataEvent {"stopReason":" tool_use "}
    completeAt: 492
- step: 1
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\":\"Oslo\"}","stop":true}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_b","stop":true}
      metadataEvent {"stopReason":"MAX_TOKENS"}
    completeAt: 468
