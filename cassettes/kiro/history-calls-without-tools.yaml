version: 1
provider: kiro
about: Tool uses in the history need a tool on offer, or Kiro answers TOOL_CONFIG_MISSING. They may go as text.
provenance:
  kind: authored
  source: reports from clients of the live service
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: What is the weather in Paris?
    - role: assistant
      content:
      - type: tool_call
        id: tooluse_a
        name: get_weather
        arguments:
          city: Paris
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
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
