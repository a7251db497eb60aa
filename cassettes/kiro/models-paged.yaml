version: 1
provider: kiro
about: Every page is read.
provenance:
  kind: authored
  source: a description of the unofficial protocol
steps:
- op: listModels
  expect:
    models:
    - claude-sonnet-4.5
    - glm-5
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/x-amz-json-1.0
    body: |-
      {"models":[{"modelId":"claude-sonnet-4.5","tokenLimits":{"maxInputTokens":200000}}],"nextToken":"next"}
- request:
    method: POST
    path: /
  must:
    json:
      nextToken: next
  response:
    headers:
      content-type: application/x-amz-json-1.0
    body: '{"models":[{"modelId":"glm-5","tokenLimits":{"maxInputTokens":200000}}]}'
