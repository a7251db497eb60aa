version: 1
provider: acme
provenance: {kind: authored, source: chat.proto}
steps:
- op: listModels
  expect: {models: [acme-1, acme-2]}
exchanges:
- request: {method: POST, path: /acme.v1.Chat/ListModels}
  response:
    headers: {content-type: application/proto}
    notation: proto:acme.v1.Models
    body: |
      ids: "acme-1" ids: "acme-2"
