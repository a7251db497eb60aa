version: 1
provider: kiro
about: Output that opens with a thinking tag is reasoning, though the tags straddle events.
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
    text: Four, <think> aside.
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
      assistantResponseEvent {"content":"\n<thin"}
      assistantResponseEvent {"content":"king>Two and"}
      assistantResponseEvent {"content":" two.</thi"}
      assistantResponseEvent {"content":"nking>\n\nFour, <think> aside."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 671
