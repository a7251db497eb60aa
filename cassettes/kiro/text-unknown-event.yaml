version: 1
provider: kiro
about: An event of an unknown type is skipped.
provenance:
  kind: authored
  source: a description of the unofficial protocol
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: One two.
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
      assistantResponseEvent {"content":"One"}
      followupPromptEvent {"followupPrompt":{"content":"More?"}}
      assistantResponseEvent {"content":" two."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 519
