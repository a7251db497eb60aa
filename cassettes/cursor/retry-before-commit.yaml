version: 1
provider: cursor
about: On HTTP/1.1 nothing is committed until the first append, so a RunSSE that is dropped is opened again.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
config:
  upstreamHttpVersion: h1
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    status: null
    ending: cut
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
