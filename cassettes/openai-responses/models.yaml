version: 1
provider: openai-responses
about: The model list.
provenance:
  kind: authored
  source: the Responses protocol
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
       "object": "list",
       "data": [
        {
         "id": "alpha",
         "object": "model",
         "created": 1800000000,
         "owned_by": "test"
        },
        {
         "id": "beta",
         "object": "model",
         "created": 1800000000,
         "owned_by": "test"
        }
       ]
      }
...
