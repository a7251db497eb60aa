version: 1
provider: openai-chat
about: A streamed answer that reaches its limit.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Tell a long story.
    maxTokens: 8
    temperature: 0
  expect:
    text: Once upon a time, there was a
    finish: length
    usage:
      inputTokens: 14
      outputTokens: 8
      cachedInputTokens: 3
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:42585
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '163'
    body: '{"model":"smol","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Tell
      a long story."}],"max_tokens":8,"temperature":0.0}'
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 161.1
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"Once"}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" upon"}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" a"}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" time"}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":","}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" there"}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" was"}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" a"}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"length","index":0,"delta":{}}],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[],"created":1798911260,"id":"chatcmpl-KrsyqfmbdLDDYIqhn3JZAClc4s4Nuybw","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":8,"prompt_tokens":14,"total_tokens":22,"prompt_tokens_details":{"cached_tokens":3}},"timings":{"cache_n":3,"prompt_n":11,"prompt_ms":156.308,"prompt_per_token_ms":14.20981818181818,"prompt_per_second":70.37387721677715,"predicted_n":8,"predicted_ms":138.985,"predicted_per_token_ms":17.373125,"predicted_per_second":57.56016836349246}}

      data: [DONE]

    chunks: 483 234 231 234 230 235 233 231 759 14
    gapsMs: 0.2 20.1 21 19.4 19.4 19.3 19.7 19.5 0.3 0.1
    completeAt: 2330
