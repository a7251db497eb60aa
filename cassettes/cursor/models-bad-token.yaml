version: 1
provider: cursor
about: A refused token is an error, not the built-in list.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
steps:
- op: listModels
  expect:
    error: UNAUTHORIZED
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/GetUsableModels
  response:
    status: 401
    headers:
      content-type: application/json
    body: '{"code":"unauthenticated","message":"Not logged in."}'
