version: 1
provider: kiro
about: A turn takes twenty images, so the oldest is left out, and the model is told.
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
      content:
      - type: image
        url: data:image/gif;base64,R0lGODlhAgABAAAAACw=
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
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
            content: '[*]'
            images:
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
            - '*'
    lacks:
    - R0lGODlhAgABAAAAACw=
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
