version: 1
provider: kiro
about: Where the runtime host does not know the operation, the older one is tried once.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features: [presets]
config:
  baseUrl: null
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /
  must:
    headers:
      host: runtime.us-east-1.kiro.dev
  response:
    status: 400
    headers:
      content-type: application/x-amz-json-1.0
    body: '{"__type":"UnknownOperationException"}'
- request:
    method: POST
    path: /
  must:
    headers:
      host: q.us-east-1.amazonaws.com
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
