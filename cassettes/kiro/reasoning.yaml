version: 1
provider: kiro
about: Reasoning has events of its own.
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
    text: Four.
    reasoning: Two and two.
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
      reasoningContentEvent {"text":"Two and "}
      reasoningContentEvent {"text":"two."}
      assistantResponseEvent {"content":"Four."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 499
