version: 1
provider: cursor
about: The body stays open after the end frame. The turn may end there or, since Cursor's SDK reads on, at the
  idle deadline.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
config:
  timeouts:
    idle: 0.1
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Over.
    finish: stop
    error: TIMEOUT
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Over." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
    ending: stall
