version: 1
provider: kiro
about: A key sends no profile, and takes the CLI's shape.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
config:
  apiKey: ksk_{key}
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
      tokentype: API_KEY
    json:
      profileArn: null
      conversationState:
        agentTaskType: vibe
        currentMessage:
          userInputMessage:
            origin: KIRO_CLI
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
