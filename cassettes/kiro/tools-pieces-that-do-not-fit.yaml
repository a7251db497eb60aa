version: 1
provider: kiro
about: A piece of a call that was never opened, or that has ended, or that names another tool, releases nothing more.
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
    error: PROTOCOL_ERROR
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
    error: PROTOCOL_ERROR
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
    error: PROTOCOL_ERROR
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
      toolUseEvent {"toolUseId":"tooluse_a","input":"{\"city\":\"Oslo\"}","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
- step: 1
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"get_weather","input":"{\"city\":\"Oslo\"}","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
- step: 2
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\":\"Oslo\"}","stop":true}
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\":\"Oslo\"}","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
- step: 3
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a"}
      toolUseEvent {"name":"other","toolUseId":"tooluse_a","input":"{\"city\":\"Oslo\"}","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
...
