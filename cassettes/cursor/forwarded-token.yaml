version: 1
provider: cursor
about: With no apiKey, the caller's bearer token is used.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  apiKey: null
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  incoming:
    authorization: Bearer forwarded-cursor-token
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    headers:
      authorization: Bearer forwarded-cursor-token
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
