version: 1
provider: anthropic
about: A block whose stop says that it is incomplete is no call. Input may be given as JSON text.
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
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: toolu_1
    finish: length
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
      data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"toolu_1","name":"get_weather","input":"{\"city\":\"Oslo\"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: content_block_start
      data: {"type":"content_block_start","index":1,"content_block":{"type":"tool_use","id":"toolu_2","name":"get_weather","input":{}}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"input_json_delta","partial_json":"{\"city\":\"Ro\"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":1,"incomplete":true}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"max_tokens"},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 933
