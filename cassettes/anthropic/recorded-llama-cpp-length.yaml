version: 1
provider: anthropic
about: The limit ends a real stream.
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
    maxTokens: 6
    temperature: 0
  expect:
    text: Once upon a time, there
    finish: length
    usage:
      inputTokens: 14
      outputTokens: 6
      cachedInputTokens: 13
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:39877
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '148'
    body: |-
      {"model":"smol","max_tokens":6,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"Tell a long story."}]}],"temperature":0.0}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 92.7
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-pMkfRPWfcgWnEH3U2KVy5wWAK99BHzC8","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":13,"input_tokens":1,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Once"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" upon"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" a"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" time"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":","}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" there"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens","stop_sequence":null},"usage":{"output_tokens":6}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 528 120 117 120 116 121 263
    gapsMs: 0.3 27.5 38 46 40.1 44.1 3.8
    completeAt: 1332
