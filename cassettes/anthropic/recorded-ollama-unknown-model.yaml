version: 1
provider: anthropic
about: A model that the server lacks.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: absent
    messages:
    - role: user
      content: Hi.
    maxTokens: 16
    temperature: 0
  expect:
    text: ''
    error: MODEL_NOT_FOUND
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:42679
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '136'
    body: |-
      {"model":"absent","max_tokens":16,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"Hi."}]}],"temperature":0.0}
  response:
    status: 404
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: application/json
      date: Sat, 02 Jan 2027 17:50:09 GMT
      content-length: '133'
    headersAfterMs: 6.0
    body: |
      {"type":"error","error":{"type":"not_found_error","message":"model 'absent' not found"},"request_id":"req_cafd897d72a99d721216e7eb"}
    chunks: '133'
    gapsMs: '0.1'
