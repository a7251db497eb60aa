version: 1
provider: anthropic
about: The server counts tokens.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- op: countTokens
  request:
    model: smol
    messages:
    - role: user
      content: Hello there.
    maxTokens: 16
    temperature: 0
  expect:
    result:
      tokens: 12
      approximate: false
exchanges:
- request:
    method: POST
    path: /v1/messages/count_tokens
    headers:
      host: 127.0.0.1:46873
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '95'
    body: '{"model":"smol","messages":[{"role":"user","content":[{"type":"text","text":"Hello there."}]}]}'
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '19'
      access-control-allow-origin: ''
    headersAfterMs: 8.3
    body: '{"input_tokens":12}'
    chunks: '19'
    gapsMs: '0.1'
