version: 1
provider: anthropic
about: Here the text has U+2028, U+2029 or U+0085.
provenance:
  kind: authored
  source: the Messages protocol
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
  expect:
    text: "a\u2028b\u2029c\u0085d"
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: "event: message_start\n\
      data: {\"type\":\"message_start\",\"message\":{\"id\":\"msg_01\",\"type\":\"message\",\"role\":\"assistant\",\"model\":\"claude-haiku-4-5\",\"content\":[],\"stop_reason\":null,\"stop_sequence\":null,\"usage\":{\"input_tokens\":12,\"output_tokens\":1}}}\n\n\
      event: content_block_start\n\
      data: {\"type\":\"content_block_start\",\"index\":0,\"content_block\":{\"type\":\"text\",\"text\":\"\"}}\n\n\
      event: content_block_delta\n\
      data: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"a\u2028b\"}}\n\n\
      event: content_block_delta\n\
      data: {\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"\u2029c\u0085d\"}}\n\n\
      event: content_block_stop\n\
      data: {\"type\":\"content_block_stop\",\"index\":0}\n\n\
      event: message_delta\n\
      data: {\"type\":\"message_delta\",\"delta\":{\"stop_reason\":\"end_turn\",\"stop_sequence\":null},\"usage\":{\"output_tokens\":5}}\n\n\
      event: message_stop\n\
      data: {\"type\":\"message_stop\"}\n\n"
    completeAt: 808
