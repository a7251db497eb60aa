version: 1
provider: anthropic
about: A stop reason that is not known is no success, and a message_delta without one changes nothing.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Ye
    finish: incomplete
    usage:
      inputTokens: 9
      outputTokens: 6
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
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Ye"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"some_new_reason"},"usage":{"output_tokens":5}}

      event: message_delta
      data: {"type":"message_delta","usage":{"output_tokens":6}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 600
