version: 2
provenance:
  kind: authored
  source: the local fake in record.py, through ocx's recorder
exchanges:
- request:
    method: POST
    origin: https://api.anthropic.test
    path: /v1/messages
    headers:
      host: api.anthropic.test
      accept-encoding: gzip, deflate, br
      connection: keep-alive
      x-stainless-timeout: NOT_GIVEN
      x-stainless-retry-count: '0'
      x-stainless-read-timeout: '600'
      accept: application/json
      content-type: application/json
      user-agent: Anthropic/Python 2.25.0
      x-stainless-lang: python
      x-stainless-package-version: 2.25.0
      x-stainless-os: Linux
      x-stainless-arch: x64
      x-stainless-runtime: CPython
      x-stainless-runtime-version: 3.11.7
      authorization: Bearer REDACTED
      x-stainless-async: 'false'
      anthropic-version: '2026-10-21'
      x-stainless-helper-method: stream
      x-stainless-stream-helper: messages
      content-length: '312'
    body: |-
      {"max_tokens":1024,"messages":[{"role":"user","content":"Delete the logs that are more than 30 days old."}],"model":"claude-test","tools":[{"name":"delete_files","input_schema":{"type":"object","properties":{"folder":{"type":"string"},"older_than_days":{"type":"integer"}},"required":["folder"]}}],"stream":true}
  response:
    headers:
      content-type: text/event-stream
      transfer-encoding: chunked
    headersAfterMs: 10.9
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_0046b8eeda10c43288ea713ae","type":"message","role":"assistant","model":"claude-test","content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":11,"output_tokens":1}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"call_a0dcf7cfff1441d090271918","name":"delete_files","input":{}}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"fo"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"lder"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\": \""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"logs"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\", \""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"olde"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"r_th"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"an_d"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"ays\""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":": 30"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":7,"input_tokens":11}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 259 181 129 134 133 135 133 135 133 133 133 134 133 130 73 155 51
    gapsMs: 0.1 0.1 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
- request:
    method: POST
    origin: https://api.anthropic.test
    path: /v1/messages
    headers:
      host: api.anthropic.test
      accept-encoding: gzip, deflate, br
      connection: keep-alive
      x-stainless-timeout: NOT_GIVEN
      x-stainless-retry-count: '0'
      x-stainless-read-timeout: '600'
      accept: application/json
      content-type: application/json
      user-agent: Anthropic/Python 2.25.0
      x-stainless-lang: python
      x-stainless-package-version: 2.25.0
      x-stainless-os: Linux
      x-stainless-arch: x64
      x-stainless-runtime: CPython
      x-stainless-runtime-version: 3.11.7
      authorization: Bearer REDACTED
      x-stainless-async: 'false'
      anthropic-version: '2026-10-21'
      x-stainless-helper-method: stream
      x-stainless-stream-helper: messages
      content-length: '598'
    body: |-
      {"max_tokens":1024,"messages":[{"role":"user","content":"Delete the logs that are more than 30 days old."},{"role":"assistant","content":[{"id":"call_a0dcf7cfff1441d090271918","input":{"folder":"logs","older_than_days":30},"name":"delete_files","type":"tool_use"}]},{"role":"user","content":[{"type":"tool_result","tool_use_id":"call_a0dcf7cfff1441d090271918","content":"Deleted 12 files."}]}],"model":"claude-test","tools":[{"name":"delete_files","input_schema":{"type":"object","properties":{"folder":{"type":"string"},"older_than_days":{"type":"integer"}},"required":["folder"]}}],"stream":true}
  response:
    headers:
      content-type: text/event-stream
      transfer-encoding: chunked
    headersAfterMs: 2.1
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_0176ef0fbd26742879de72d8f","type":"message","role":"assistant","model":"claude-test","content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":11,"output_tokens":1}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"I deleted"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" 12 files"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" from logs,"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" and kept all"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" that are newer"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":" than 30 days."}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"end_turn","stop_sequence":null},"usage":{"output_tokens":7,"input_tokens":11}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 259 117 124 124 126 128 130 129 73 155 51
    gapsMs: 0.1 0 0 0 0 0 0 0 0 0 0
