version: 1
provider: anthropic
about: A block ends when its index is used again, or when the answer does. Its start may hold its first text.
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
    reasoning: Hm.So.
    parts:
    - signature: c2lnbmF0dXJlLW51bWJlci0x
    - signature: c2lnbmF0dXJlLW51bWJlci0y
    finish: stop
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
      data: {"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"H"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"m."}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"c2lnbmF0dXJlLW51bWJlci0x"}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"reasoning","reasoning":"S"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"reasoning_delta","reasoning":"o."}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"c2lnbmF0dXJlLW51bWJlci0y"}}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 1090
