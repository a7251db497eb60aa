version: 1
provider: kiro
about: A model with no prompt cache is sent no cache point.
provenance:
  kind: authored
  source: reports from clients of the live service
level: recommended
features:
- presets
steps:
- request:
    model: deepseek-3.2
    messages:
    - role: user
      content: What is the weather in Paris?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        currentMessage:
          userInputMessage:
            cachePoint: null
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
