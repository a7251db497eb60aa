version: 1
provider: anthropic
about: The server refuses the key.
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
    maxTokens: 16
    temperature: 0
  expect:
    text: ''
    error: UNAUTHORIZED
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:40237
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '134'
    body: |-
      {"model":"smol","max_tokens":16,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"Hi."}]}],"temperature":0.0}
  response:
    status: 401
    headers:
      connection: close
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '80'
      access-control-allow-origin: ''
    headersAfterMs: 8.5
    body: '{"error":{"message":"Invalid API Key","type":"authentication_error","code":401}}'
    chunks: '80'
    gapsMs: '0.2'
