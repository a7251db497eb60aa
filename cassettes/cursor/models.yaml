version: 1
provider: cursor
about: Discovery is a unary call with an empty, unframed body. How ids are grouped is the adapter's choice.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- op: listModels
  expect:
    result:
      models: '*'
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/GetUsableModels
  must:
    headers:
      content-type: application/proto*
  response:
    headers:
      content-type: application/proto
    notation: proto:ocx.cursor.GetUsableModelsResponse
    body: |
      models { model_id: "composer-2.5" } models { model_id: "gemini-3.1-pro" }
...
