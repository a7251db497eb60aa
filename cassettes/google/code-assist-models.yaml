version: 1
provider: google
about: Only the models for agents are listed.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- op: listModels
  expect:
    models:
    - alpha
    - beta
exchanges:
- request:
    method: POST
    path: /v1internal:fetchAvailableModels
  must:
    json:
      project: my-project
  response:
    headers:
      content-type: application/json
    body: |
      {
       "models": {
        "alpha": {
         "maxTokens": 1000
        },
        "beta": {},
        "tab": {}
       },
       "agentModelSorts": [
        {
         "groups": [
          {
           "modelIds": [
            "alpha"
           ]
          }
         ]
        }
       ],
       "tieredModelIds": {
        "flash": [
         "beta"
        ]
       }
      }
...
