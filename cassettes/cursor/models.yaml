version: 1
provider: cursor
about: Discovery is a unary call, so its body has no frame. How ids are grouped is the adapter's choice.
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
  response:
    headers:
      content-type: application/proto
    notation: proto:ocx.cursor.GetUsableModelsResponse
    body: |
      models { model_id: "composer-2.5" } models { model_id: "gemini-3.1-pro" }
...
