version: 1
provider: anthropic
about: Two real turns.
provenance:
  kind: recorded
  source: Ollama 0.24.0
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
    text: The capital of France is Paris. It's a city that has been a major
    finish: length
    usage:
      inputTokens: 16
      outputTokens: 16
- continues: true
  request:
    model: smol
    messages:
    - role: user
      content: And of Italy?
    maxTokens: 16
    temperature: 0
  expect:
    text: Italy, also known as the Uffizi Gallery, is home to some
    finish: length
    usage:
      inputTokens: 48
      outputTokens: 16
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:43173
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
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:50:05 GMT
      transfer-encoding: chunked
    headersAfterMs: 165.9
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_d8ed0542b5b6191fe793fa97","type":"message","role":"assistant","model":"smol","content":[],"usage":{"input_tokens":8,"output_tokens":0}}}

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
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" It"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"'s"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" a"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" city"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" that"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" has"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" been"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" a"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" major"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens"},"usage":{"input_tokens":16,"output_tokens":16}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 210 117 118 123 118 122 118 121 116 118 117 117 120 120 119 120 117 121 73 137 51
    gapsMs: 0.2 0.1 0 31.6 46.8 33.2 20.7 19 28.3 64.1 60.2 63.4 47 41.3 52 39.5 52.5 36.2 0.5 0.3 0.2
    completeAt: 2440
- step: 1
  request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:43469
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '352'
    body: |-
      {"model":"smol","max_tokens":16,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"What is the capital of France?"}]},{"role":"assistant","content":[{"type":"text","text":"The capital of France is Paris. It's a city that has been a major"}]},{"role":"user","content":[{"type":"text","text":"And of Italy?"}]}],"temperature":0.0}
  response:
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:50:07 GMT
      transfer-encoding: chunked
    headersAfterMs: 406.8
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_d69ee26d1e975090082e2cbd","type":"message","role":"assistant","model":"smol","content":[],"usage":{"input_tokens":31,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Italy"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":","}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" also"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" known"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" as"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" the"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" U"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"ff"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"iz"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"i"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" Gallery"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":","}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" is"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" home"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" to"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" some"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens"},"usage":{"input_tokens":48,"output_tokens":16}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 211 117 120 116 120 121 118 119 117 117 117 116 123 116 118 120 118 120 73 137 51
    gapsMs: 0.2 0.1 0 33.4 32 39.7 39.9 54.6 32 48 29.7 50.4 40 44.3 35.9 45.2 50.6 30.7 0.5 0.3 0.2
    completeAt: 2432
