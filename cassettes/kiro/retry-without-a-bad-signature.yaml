version: 1
provider: kiro
about: A signature that Kiro cannot verify is left out, and the turn is sent once more.
provenance:
  kind: authored
  source: reports from clients of the live service
level: recommended
features:
- presets
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: What is the weather in Paris?
    - role: assistant
      content:
      - type: thinking
        signature: c2lnbmVk
      - type: text
        text: Mild.
    - role: user
      content: And tomorrow?
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        history:
        - '*'
        - assistantResponseMessage:
            reasoningContent:
              reasoningText:
                signature: c2lnbmVk
  response:
    status: 400
    headers:
      content-type: application/x-amz-json-1.0
    body: '{"__type":"com.amazon.kiro.runtimeservice#ValidationException","message":"No.","reason":"THINKING_SIGNATURE_INVALID"}'
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        history:
        - '*'
        - assistantResponseMessage:
            reasoningContent: null
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
