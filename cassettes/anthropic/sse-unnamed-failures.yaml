version: 1
provider: anthropic
about: Without event names, the payload alone tells of an error or of a damaged frame.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    error: SERVER_ERROR
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    error: RATE_LIMITED
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}

      data: {"type":"ping"}

      data: keep-alive

      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Ye"}}

      data: {"type":"content_block_stop","index":0}

      data: {"type":"error"}

      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      data: {"type":"message_stop"}

- step: 1
  request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}

      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Ye"}}

      data: {"type":"content_block_stop","index":0}

      data: {"error":{"type":"rate_limit_error"}}

      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      data: {"type":"message_stop"}

- step: 2
  request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}

      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Ye"}}

      data: {"type":"content_block_stop","index":0}

      data:  {"type":"content_bl

      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      data: {"type":"message_stop"}

- step: 3
  request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}

      data: {"noise

      event: message
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: message
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Yes."}}

      event: message
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 575
