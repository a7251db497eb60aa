version: 1
provider: anthropic
about: The model list.
provenance:
  kind: authored
  source: the Messages protocol
steps:
- op: listModels
  expect:
    models:
    - alpha
    - beta
exchanges:
- request:
    method: GET
    path: /v1/models
  response:
    headers:
      content-type: application/json
    body: |
      {
       "data": [
        {
         "type": "model",
         "id": "alpha",
         "display_name": "Alpha",
         "created_at": "2026-01-01T00:00:00Z",
         "max_input_tokens": 200000
        },
        {
         "type": "model",
         "id": "beta",
         "display_name": "Beta",
         "created_at": "2026-01-01T00:00:00Z",
         "max_input_tokens": 200000
        }
       ],
       "has_more": false,
       "first_id": "alpha",
       "last_id": "beta"
      }
...
