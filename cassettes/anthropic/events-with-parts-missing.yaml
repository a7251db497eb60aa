version: 1
provider: anthropic
about: An event that lacks its content, or arguments outside a call, may be a lost part of the answer.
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
    text: ''
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
exchanges:
- request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

- step: 1
  request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

- step: 2
  request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_1","type":"message","role":"assistant","content":[],"usage":{"input_tokens":9,"output_tokens":1}}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{}"}}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      event: message_stop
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

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":7}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

...
