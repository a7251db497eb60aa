version: 1
provider: cursor
about: Frames with the gzip flag, the end frame too, are inflated.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Plain and packed.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
      connect-content-encoding: gzip
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Plain" } }
      gzip interaction_update { text_delta { text: " and packed." } }
      interaction_update { turn_ended { } }
      gzip end {}
    completeAt: 68
