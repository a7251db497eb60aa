version: 1
provider: kiro
about: A signature returns in `reasoningText`, with all the text that it signs, though the answer came between them.
provenance:
  kind: authored
  source: the model in AWS's client
level: recommended
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: What is the weather in Paris?
    reasoning:
      effort: low
  expect:
    text: Mild.
    reasoning: Look outside.
- continues: true
  request:
    messages:
    - role: user
      content: And tomorrow?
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
      reasoningContentEvent {"text":"Look"}
      reasoningContentEvent {"text":" outside."}
      assistantResponseEvent {"content":"Mild."}
      reasoningContentEvent {"signature":"c2lnbmVk"}
      metadataEvent {"stopReason":"END_TURN"}
- step: 1
  request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        history:
        - '*'
        - assistantResponseMessage:
            reasoningContent:
              signature: null
              reasoningText:
                text: Look outside.
                signature: c2lnbmVk
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
