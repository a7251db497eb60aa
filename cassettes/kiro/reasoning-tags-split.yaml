version: 1
provider: kiro
about: Tags may be split anywhere and have several spellings. Text that only looks like the start of one is kept.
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
    text: ' X.'
    reasoning: ' X<b'
    finish: stop
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    reasoning: Hm.</reas
    finish: length
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: <th
    parts:
    - phase: null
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
      assistantResponseEvent {"content":" <thi"}
      assistantResponseEvent {"content":"nk> X<"}
      assistantResponseEvent {"content":"b</"}
      assistantResponseEvent {"content":"thin"}
      assistantResponseEvent {"content":"k>"}
      assistantResponseEvent {"content":"\n"}
      assistantResponseEvent {"content":"\n X."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 1005
- step: 1
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"<reasoning>Hm.</reas"}
      metadataEvent {"stopReason":"MAX_TOKENS"}
    completeAt: 268
- step: 2
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"<th"}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 249
