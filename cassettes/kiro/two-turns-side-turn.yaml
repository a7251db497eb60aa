version: 1
provider: kiro
about: A side turn has a conversation of its own, and leaves the state as it was.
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
  expect:
    text: Yes.
- continues: true
  request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Sum up.
    purpose: helper
  expect:
    text: Fine.
    finish: stop
- continues: true
  request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: And?
    purpose: null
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
- continues: true
  request:
    model: claude-sonnet-4.5
    messages:
    - role: tool
      content:
      - type: tool_result
        id: tooluse_a
        content: Rain.
    toolChoice: none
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
      assistantResponseEvent {"content":"Yes."}
      messageMetadataEvent {"conversationId":"first"}
      metadataEvent {"stopReason":"END_TURN"}
- step: 1
  request:
    method: POST
    path: /
  must:
    lacks:
    - first
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      messageMetadataEvent {"conversationId":"side"}
      metadataEvent {"stopReason":"END_TURN"}
- step: 2
  request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        conversationId: first
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"get_weather","toolUseId":"tooluse_a","input":"{\"city\":\"Oslo\"}","stop":true}
      messageMetadataEvent {"conversationId":"second"}
      metadataEvent {"stopReason":"TOOL_USE"}
- step: 3
  request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        conversationId: second
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
