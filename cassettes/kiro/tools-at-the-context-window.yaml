version: 1
provider: kiro
about: A full context window is an error, unless a call was whole before it.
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
    calls:
    - name: get_weather
      arguments:
        city: Oslo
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
    error: CONTEXT_LENGTH_EXCEEDED
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\":\"Oslo\"}","stop":true}
      metadataEvent {"stopReason":"MODEL_CONTEXT_WINDOW_EXCEEDED"}
    completeAt: 331
- step: 1
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"ci"}
      metadataEvent {"stopReason":"MODEL_CONTEXT_WINDOW_EXCEEDED"}
...
