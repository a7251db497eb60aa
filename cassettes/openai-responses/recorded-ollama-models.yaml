version: 1
provider: openai-responses
about: The model list.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- op: listModels
  expect:
    models:
    - smol:latest
exchanges:
- request:
    method: GET
    path: /v1/models
    headers:
      host: 127.0.0.1:37367
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      authorization: REDACTED
  response:
    headers:
      content-type: application/json
      date: Sat, 02 Jan 2027 17:50:39 GMT
      content-length: '107'
    headersAfterMs: 1.4
    body: |
      {"object":"list","data":[{"id":"smol:latest","object":"model","created":1798910260,"owned_by":"library"}]}
    chunks: '107'
    gapsMs: '0.1'
