version: 1
provider: google
about: The model list can be read. An id may keep its models/ prefix.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- op: listModels
  expect: {}
exchanges:
- request:
    method: GET
    path: /v1beta/models
  response:
    headers:
      content-type: application/json
    body: |
      {
       "models": [
        {
         "name": "models/alpha",
         "inputTokenLimit": 1048576,
         "supportedGenerationMethods": [
          "generateContent"
         ]
        },
        {
         "name": "models/beta",
         "inputTokenLimit": 1048576,
         "supportedGenerationMethods": [
          "generateContent"
         ]
        }
       ]
      }
...
