version: 1
provider: openai-responses
about: A wrong key.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Hi.
    maxTokens: 40
    temperature: 0
  expect:
    text: ''
    error: UNAUTHORIZED
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:33903
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '186'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Hi."}],"stream":true,"store":false,"max_output_tokens":40,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    status: 401
    headers:
      connection: close
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '80'
      access-control-allow-origin: ''
    headersAfterMs: 3.2
    body: '{"error":{"message":"Invalid API Key","type":"authentication_error","code":401}}'
    chunks: '80'
    gapsMs: '0.1'
