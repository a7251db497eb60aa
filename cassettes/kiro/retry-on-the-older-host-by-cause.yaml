version: 1
provider: kiro
about: A 404 or a refused signature blames the host. Any other refusal is final.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features:
- presets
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
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
  expect:
    error: INVALID_REQUEST
    requests: 1
exchanges:
- request:
    method: POST
    path: /
  response:
    status: 404
    headers:
      content-type: application/json
    body: |
      {}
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
- step: 1
  request:
    method: POST
    path: /
  response:
    status: 403
    headers:
      content-type: application/json
    body: |
      {"message":"Invalid signature."}
- step: 1
  request:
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
- step: 2
  request:
    method: POST
    path: /
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"message":"Improperly formed request."}
...
