version: 1
provider: anthropic
about: Lines end in CRLF, and no space follows the colon.
level: recommended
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
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: text/event-stream
    body: "event:message_start\r\n\
      data:{\"type\":\"message_start\",\"message\":{\"id\":\"msg_01\",\"type\":\"message\",\"role\":\"assistant\",\"model\":\"claude-haiku-4-5\",\"content\":[],\"stop_reason\":null,\"stop_sequence\":null,\"usage\":{\"input_tokens\":12,\"output_tokens\":1}}}\r\n\r\n\
      event:content_block_start\r\n\
      data:{\"type\":\"content_block_start\",\"index\":0,\"content_block\":{\"type\":\"text\",\"text\":\"\"}}\r\n\r\n\
      event:content_block_delta\r\n\
      data:{\"type\":\"content_block_delta\",\"index\":0,\"delta\":{\"type\":\"text_delta\",\"text\":\"Fine.\"}}\r\n\r\n\
      event:content_block_stop\r\n\
      data:{\"type\":\"content_block_stop\",\"index\":0}\r\n\r\n\
      event:message_delta\r\n\
      data:{\"type\":\"message_delta\",\"delta\":{\"stop_reason\":\"end_turn\",\"stop_sequence\":null},\"usage\":{\"output_tokens\":5}}\r\n\r\n\
      event:message_stop\r\n\
      data:{\"type\":\"message_stop\"}\r\n\r\n"
    completeAt: 689
