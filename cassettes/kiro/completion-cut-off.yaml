version: 1
provider: kiro
about: An answer that is cut inside the completion tool is none, and to send again would not help.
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
    error: STREAM_TRUNCATED
    retryable: false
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
    finish: length
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: STREAM_TRUNCATED
    retryable: false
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
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_a","input":"{\"answer\":\"It"}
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
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_a","input":"{\"answer\":\"It"}
      metadataEvent {"stopReason":"MAX_TOKENS"}
    completeAt: 309
- step: 2
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"It","truncated":true}
- step: 3
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_a","input":"{\"answer\":\" \"}","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
...
