version: 1
provider: kiro
about: With no counts from the service, usage is a guess, and says so.
provenance:
  kind: authored
  source: a description of the unofficial protocol
features:
- presets
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: system
      content: Be brief.
    - role: user
      content: Hello?
  expect:
    text: Hello there.
    finish: stop
    usage:
      estimated: true
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      initial-response {"conversationId":""}
      assistantResponseEvent {"content":"Hello"}
      assistantResponseEvent {"content":""}
      assistantResponseEvent {"content":" there."}
      metadataEvent {"stopReason":"END_TURN"}
      contextUsageEvent {"contextUsagePercentage":1.5}
      meteringEvent {"unit":"credit","usage":0.02}
    completeAt: 625
