version: 1
provider: openai-chat
about: A streamed answer that ends by itself.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: What is the capital of France? Answer in one short sentence.
    maxTokens: 30
    temperature: 0
  expect:
    text: The capital of France is Paris.
    finish: stop
    usage:
      inputTokens: 22
      outputTokens: 8
      cachedInputTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:45833
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '206'
    body: '{"model":"smol","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"What
      is the capital of France? Answer in one short sentence."}],"max_tokens":30,"temperature":0.0}'
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 349.5
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"The"}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" capital"}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" of"}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" France"}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" is"}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":" Paris"}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"content":"."}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"stop","index":0,"delta":{}}],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[],"created":1798911259,"id":"chatcmpl-FaHuiv9CD2TavMlxMH0etkqHHD5eOeeD","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":8,"prompt_tokens":22,"total_tokens":30,"prompt_tokens_details":{"cached_tokens":0}},"timings":{"cache_n":0,"prompt_n":22,"prompt_ms":340.842,"prompt_per_token_ms":15.492818181818182,"prompt_per_second":64.5460359932168,"predicted_n":8,"predicted_ms":141.499,"predicted_per_token_ms":17.687375,"predicted_per_second":56.53750203181648}}

      data: [DONE]

    chunks: 482 237 232 236 232 235 230 757 14
    gapsMs: 0.2 20.4 19.5 19.9 20 20.4 20.1 20.5 0.1
    completeAt: 2101
