version: 1
provider: openai-responses
about: A model that is not there.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: missing
    messages:
    - role: user
      content: Hi.
    maxTokens: 40
    temperature: 0
  expect:
    text: ''
    error: MODEL_NOT_FOUND
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:42139
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '189'
    body: |-
      {"model":"missing","input":[{"type":"message","role":"user","content":"Hi."}],"stream":true,"store":false,"max_output_tokens":40,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    status: 404
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: application/json
      date: Sat, 02 Jan 2027 17:50:39 GMT
      content-length: '100'
    headersAfterMs: 1.2
    body: |
      {"error":{"message":"model 'missing' not found","type":"not_found_error","param":null,"code":null}}
    chunks: '100'
    gapsMs: '0.1'
