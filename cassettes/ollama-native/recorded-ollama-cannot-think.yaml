version: 1
provider: ollama-native
about: A model that cannot think refuses think.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Hi
    temperature: 0
    maxTokens: 20
    reasoning:
      effort: high
  expect:
    text: ''
    error: INVALID_REQUEST
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:44021
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '136'
    body: '{"model":"smol","stream":true,"messages":[{"role":"user","content":"Hi"}],"think":"high","options":{"num_predict":20,"temperature":0.0}}'
  response:
    status: 400
    headers:
      content-type: application/json; charset=utf-8
      date: Sat, 02 Jan 2027 17:30:47 GMT
      content-length: '46'
    headersAfterMs: 15.3
    body: '{"error":"\"smol\" does not support thinking"}'
    chunks: '46'
    gapsMs: '0.1'
