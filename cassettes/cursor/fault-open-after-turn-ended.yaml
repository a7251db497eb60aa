version: 1
provider: cursor
about: After turn_ended neither an end frame nor EOF comes. The turn may end there, or at the idle deadline.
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
    error: [TIMEOUT, STREAM_TRUNCATED]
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
    completeAt: 25
    ending: stall
