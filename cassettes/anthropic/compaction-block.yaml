version: 1
provider: anthropic
about: A compaction block gets its content in a delta, and returns whole.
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
    text: Yes.
- continues: true
  request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: And?
    stream: false
  expect:
    text: Fine.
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
      data: {"type":"content_block_start","index":0,"content_block":{"type":"compaction","content":null}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"compaction_delta","content":"So far.","encrypted_content":"ZW5j"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: content_block_start
      data: {"type":"content_block_start","index":1,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"Yes."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":1}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn"},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 954
- step: 1
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      messages:
      - '*'
      - content:
        - type: compaction
          content: So far.
          encrypted_content: ZW5j
        - text: Yes.
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
...
