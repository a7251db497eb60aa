version: 1
provider: cursor
about: 'Heartbeats and checkpoints keep coming, and no work: the progress deadline fires, with the text and usage so far.'
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  timeouts:
    progress: 0.15
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    usage:
      outputTokens: 3
    error: TIMEOUT
    params:
      phase: progress
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "So" } }
      interaction_update { token_delta { tokens: 3 } }
    ending: stall
    filler: !!binary |
      AAAAAAQKAmoAAAAAAAYaBCoCCDI=
