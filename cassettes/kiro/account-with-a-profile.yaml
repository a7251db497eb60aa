version: 1
provider: kiro
about: The profile's region picks the host, and the request takes the IDE's shape.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
config:
  baseUrl: null
  profileArn: arn:aws:codewhisperer:eu-central-1:111122223333:profile/EXAMPLE
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    headers:
      host: runtime.eu-central-1.kiro.dev
      authorization: Bearer {key}
      x-amzn-kiro-profile-arn: arn:aws:codewhisperer:eu-central-1:111122223333:profile/EXAMPLE
      x-amzn-kiro-agent-mode: vibe
    json:
      profileArn: arn:aws:codewhisperer:eu-central-1:111122223333:profile/EXAMPLE
      conversationState:
        currentMessage:
          userInputMessage:
            origin: AI_EDITOR
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
