version: 1
provider: openai-chat
about: A key that the server does not know.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Hi
    maxTokens: 16
    temperature: 0
  expect:
    text: ''
    error: UNAUTHORIZED
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:44701
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '148'
    body: '{"model":"smol","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Hi"}],"max_tokens":16,"temperature":0.0}'
  response:
    status: 401
    headers:
      connection: close
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '80'
      access-control-allow-origin: ''
    headersAfterMs: 1.0
    body: '{"error":{"message":"Invalid API Key","type":"authentication_error","code":401}}'
    chunks: '80'
    gapsMs: '0.1'
