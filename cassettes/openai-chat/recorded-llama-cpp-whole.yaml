version: 1
provider: openai-chat
about: An unstreamed answer.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Say hello.
    maxTokens: 16
    temperature: 0
    stream: false
  expect:
    text: Hello! How can I help you today?
    finish: stop
    usage:
      inputTokens: 12
      outputTokens: 10
      cachedInputTokens: 11
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:36489
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '117'
    body: '{"model":"smol","stream":false,"messages":[{"role":"user","content":"Say hello."}],"max_tokens":16,"temperature":0.0}'
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '623'
      access-control-allow-origin: ''
    headersAfterMs: 198.8
    body: '{"choices":[{"finish_reason":"stop","index":0,"message":{"role":"assistant","content":"Hello! How can I help you
      today?"}}],"created":1798911260,"model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion","usage":{"completion_tokens":10,"prompt_tokens":12,"total_tokens":22,"prompt_tokens_details":{"cached_tokens":11}},"id":"chatcmpl-6CZUzrTZGqK0lxH3CpaNgfQWViFWE9sp","timings":{"cache_n":11,"prompt_n":1,"prompt_ms":19.108,"prompt_per_token_ms":19.108,"prompt_per_second":52.33410090014653,"predicted_n":10,"predicted_ms":174.737,"predicted_per_token_ms":17.4737,"predicted_per_second":57.22886394982173}}'
    chunks: '623'
    gapsMs: '0.2'
