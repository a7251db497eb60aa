version: 1
provider: google
about: A 429 is a used-up quota if the limit is zero, or if the wait is long.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features:
- presets
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 429
    headers:
      content-type: application/json
    body: |
      {"error":{"code":429,"status":"RESOURCE_EXHAUSTED","message":"Quota exceeded for a metric, limit: 0, model: m"}}
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 429
    headers:
      content-type: application/json
    body: |
      {"error":{"code":429,"status":"RESOURCE_EXHAUSTED","message":"Quota exceeded.","details":[{"retryDelay":"301s"}]}}
- step: 2
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 429
    headers:
      content-type: application/json
    body: |
      {"error":{"code":429,"status":"RESOURCE_EXHAUSTED","message":"Quota exceeded.","details":[{"reason":"QUOTA_EXHAUSTED"}]}}
...
