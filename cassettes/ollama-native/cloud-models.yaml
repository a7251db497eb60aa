version: 1
provider: ollama-native
about: Each listed model is looked up, and one failed lookup does not fail the list.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
config:
  preset: ollama-cloud
  baseUrl: null
steps:
- op: listModels
  expect:
    models:
    - gpt-oss:120b
    - qwen3-vl:235b
    result:
      models:
      - id: gpt-oss:120b
        contextLimit: null
      - id: qwen3-vl:235b
        contextLimit: 262144
        vision: true
exchanges:
- request:
    method: GET
    path: /v1/models
  must:
    headers:
      authorization: Bearer {key}
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"object":"list","data":[{"id":"gpt-oss:120b","object":"model","owned_by":"ollama"},{"id":"qwen3-vl:235b","object":"model","owned_by":"ollama"}]}'
- optional: true
  request:
    method: POST
    path: /api/show
  must:
    json:
      model: gpt-oss:120b
  response:
    status: 500
    headers:
      content-type: application/json; charset=utf-8
    body: '{"error":"internal error"}'
- optional: true
  request:
    method: POST
    path: /api/show
  must:
    json:
      model: qwen3-vl:235b
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"model_info":{"general.architecture":"qwen3vl","qwen3vl.context_length":262144},"capabilities":["completion","vision"]}'
