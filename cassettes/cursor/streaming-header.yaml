version: 1
provider: cursor
about: On HTTP/1.1, Cursor's own clients send x-cursor-streaming. It is not asked of Run.
provenance:
  kind: authored
  source: the behaviour and the schema of @cursor/sdk 1.5.3
level: recommended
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
      x-cursor-streaming: 'true'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
