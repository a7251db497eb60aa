version: 1
provider: openai-chat
about: A model that is not installed.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: absent
    messages:
    - role: user
      content: Hi
    maxTokens: 16
    temperature: 0
  expect:
    text: ''
    error: MODEL_NOT_FOUND
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:33619
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '150'
    body: '{"model":"absent","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Hi"}],"max_tokens":16,"temperature":0.0}'
  response:
    status: 404
    headers:
      content-type: application/json
      date: Sat, 02 Jan 2027 17:34:19 GMT
      content-length: '99'
    headersAfterMs: 1.3
    body: |
      {"error":{"message":"model 'absent' not found","type":"not_found_error","param":null,"code":null}}
    chunks: '99'
    gapsMs: '0.1'
