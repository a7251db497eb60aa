version: 1
provider: anthropic
about: Two real turns.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: What is the capital of France?
    maxTokens: 16
    temperature: 0
  expect:
    text: The capital of France is Paris. Paris is a city located in the northern part
    finish: length
    usage:
      inputTokens: 16
      outputTokens: 16
      cachedInputTokens: 15
- continues: true
  request:
    model: smol
    messages:
    - role: user
      content: And of Italy?
    maxTokens: 16
    temperature: 0
  expect:
    text: The capital of Italy is Rome. Rome is a city located in the southern part
    finish: length
    usage:
      inputTokens: 47
      outputTokens: 16
      cachedInputTokens: 31
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:44713
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '161'
    body: |-
      {"model":"smol","max_tokens":16,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"What is the capital of France?"}]}],"temperature":0.0}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 55.8
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-r8C7t5r9BYt4MbkbmRAWQuTZKka7EBzQ","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":15,"input_tokens":1,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"The"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" capital"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" of"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" France"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Paris"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"."}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Paris"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" a"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" city"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" located"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" in"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" the"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" northern"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" part"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens","stop_sequence":null},"usage":{"output_tokens":16}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 527 123 118 122 118 121 116 121 118 117 120 123 118 119 124 120 264
    gapsMs: 0.2 45.3 50.8 51.8 34.9 45.3 40.4 51.4 7.9 20 20.1 23.9 27.4 57.9 42 43.7 0.1
    completeAt: 2536
- step: 1
  request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:42415
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '363'
    body: |-
      {"model":"smol","max_tokens":16,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"What is the capital of France?"}]},{"role":"assistant","content":[{"type":"text","text":"The capital of France is Paris. Paris is a city located in the northern part"}]},{"role":"user","content":[{"type":"text","text":"And of Italy?"}]}],"temperature":0.0}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 568.2
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-WpvKCWOeoK1QruIM4sGgJR3SPLzCYPFK","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":31,"input_tokens":16,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"The"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" capital"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" of"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Italy"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Rome"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"."}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Rome"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" a"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" city"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" located"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" in"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" the"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" southern"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" part"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens","stop_sequence":null},"usage":{"output_tokens":16}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 528 123 118 121 118 120 116 120 118 117 120 123 118 119 124 120 264
    gapsMs: 0.2 50.5 54.7 35.8 50.9 57.4 38.2 53.8 43.5 52.6 42.8 54.9 54.3 58.4 32.7 44.8 0.1
    completeAt: 2534
