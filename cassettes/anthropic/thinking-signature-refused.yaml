version: 1
provider: anthropic
about: 'The API says that the signed blocks no longer fit: one resend goes without them.'
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-sonnet-5-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
  expect:
    text: Hello.
    reasoning: Hmm.
    finish: stop
- continues: true
  request:
    model: claude-sonnet-5-5
    messages:
    - role: user
      content: Again?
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
      data: {"type":"message_start","message":{"id":"msg_01","type":"message","role":"assistant","model":"claude-haiku-4-5","content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":12,"output_tokens":1}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","signature":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"thinking_delta","thinking":"Hmm."}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"RXFFRUNrWUlDeGdDS2tB+first/signature=="}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: content_block_start
      data: {"type":"content_block_start","index":1,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"text_delta","text":"Hello."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":1}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 1190
- step: 1
  request:
    method: POST
    path: /v1/messages
  must:
    contains:
    - RXFFRUNrWUlDeGdDS2tB+first/signature==
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {
       "type": "error",
       "error": {
        "type": "invalid_request_error",
        "message": "messages.1.content.0: this block is bound to a different conversation"
       }
      }
- step: 1
  request:
    method: POST
    path: /v1/messages
  must:
    contains:
    - Hello.
    lacks:
    - RXFFRUNrWUlDeGdDS2tB+first/signature==
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_01","type":"message","role":"assistant","model":"claude-haiku-4-5","content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":12,"output_tokens":1}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"Fine."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 686
