version: 1
provider: ollama-native
about: A model that is not installed.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: absent
    messages:
    - role: user
      content: Hi
    temperature: 0
    maxTokens: 20
  expect:
    text: ''
    error: MODEL_NOT_FOUND
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:45597
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '123'
    body: '{"model":"absent","stream":true,"messages":[{"role":"user","content":"Hi"}],"options":{"num_predict":20,"temperature":0.0}}'
  response:
    status: 404
    headers:
      content-type: application/json; charset=utf-8
      date: Sat, 02 Jan 2027 17:30:47 GMT
      content-length: '36'
    headersAfterMs: 1.2
    body: '{"error":"model ''absent'' not found"}'
    chunks: '36'
    gapsMs: '0.1'
