version: 1
provider: anthropic
about: Opus 4.7 and later refuse sampling settings.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
steps:
- request:
    model: claude-opus-4-7
    messages:
    - role: user
      content: Hello?
    temperature: 0.25
  expect:
    text: Fine.
    finish: stop
    usage:
      inputTokens: 11
      outputTokens: 7
exchanges:
- request:
    method: POST
    path: /v1/messages
  must:
    json:
      temperature: null
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_01","type":"message","role":"assistant","model":"claude-opus-4-7","content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":11,"output_tokens":1}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Fine."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":7}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 685
