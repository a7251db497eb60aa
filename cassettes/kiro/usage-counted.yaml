version: 1
provider: kiro
about: Counts from the service are used, with the cache inside the input.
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
    text: Fine.
    finish: stop
    usage:
      inputTokens: 40
      outputTokens: 2
      cachedInputTokens: 25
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
      metadataEvent {"stopReason":"END_TURN","tokenUsage":{"uncachedInputTokens":10,"outputTokens":2,"totalTokens":42,"cacheReadInputTokens":25,"cacheWriteInputTokens":5}}
    completeAt: 377
