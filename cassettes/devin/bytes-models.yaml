version: 1
provider: devin
about: A catalog with one model in the plan and one outside it, in bytes that our schema did not write.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
steps:
- op: listModels
  expect:
    result:
      models:
      - id: swe-1-6
        name: SWE
        contextLimit: 200000
        vision: true
    models:
    - swe-1-6
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetCascadeModelConfigs
  response:
    headers:
      content-type: application/proto
    notation: proto:ocx.devin.GetCascadeModelConfigsResponse
    body: |
      # 0a 16 0a 03 'SWE' 28 01 90 01 c0 9a 0c b2 01 07 'swe-1-6' 0a 0a 20 01 b2 01 05 'glm-6'
      raw ChYKA1NXRSgBkAHAmgyyAQdzd2UtMS02CgogAbIBBWdsbS02
...
