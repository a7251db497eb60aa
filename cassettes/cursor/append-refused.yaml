version: 1
provider: cursor
about: A BidiAppend that is refused fails the turn, while RunSSE is still open. On HTTP/2, Run itself is refused.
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
    text: ''
    error: UNAUTHORIZED
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { heartbeat { } }
    ending: stall
- request:
    method: POST
    path: /aiserver.v1.BidiService/BidiAppend
  response:
    status: 401
    headers:
      content-type: application/json
    body: '{"code":"unauthenticated","message":"The token has expired."}'
