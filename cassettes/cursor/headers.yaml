version: 1
provider: cursor
about: The client names itself, asks for no data retention, and its version can be set.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  clientVersions:
    cursor: cli-2030.01.01-abc
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    headers:
      connect-protocol-version: '1'
      x-ghost-mode: 'true'
      x-cursor-client-type: cli
      x-cursor-client-version: cli-2030.01.01-abc
      x-request-id: '*-*-*-*-*'
      x-session-id: cursor_*
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
