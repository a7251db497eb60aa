version: 1
provider: google
about: Every page is listed, with ids that a request can name.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- op: listModels
  expect:
    models:
    - alpha
    - beta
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
        }
       ],
       "nextPageToken": "p+2"
      }
- request:
    method: GET
    path: /v1beta/models
  must:
    query:
      pageToken: p+2
  response:
    headers:
      content-type: application/json
    body: |
      {
       "models": [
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
