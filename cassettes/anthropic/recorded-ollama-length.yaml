version: 1
provider: anthropic
about: The limit ends a real stream.
provenance:
  kind: recorded
  source: Ollama 0.24.0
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
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:44501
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
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:50:04 GMT
      transfer-encoding: chunked
    headersAfterMs: 256.7
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_b042007c9a5ccd69131c70f3","type":"message","role":"assistant","model":"smol","content":[],"usage":{"input_tokens":5,"output_tokens":0}}}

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
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens"},"usage":{"input_tokens":14,"output_tokens":6}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 210 117 119 120 117 120 116 121 73 136 51
    gapsMs: 0.2 0.1 0 31.8 28.3 39.3 40 32.2 0.5 0.3 0.2
    completeAt: 1247
