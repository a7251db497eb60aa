version: 1
provider: anthropic
about: 'At Anthropic''s host, Opus 5.5 sends progress notes: commentary that returns as the thinking block it was.'
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features: [presets]
config:
  baseUrl: https://api.anthropic.com
steps:
- request:
    model: claude-opus-5-5
    messages:
    - role: user
      content: What is the weather in Paris and in Rome?
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: toolu_01
    parts:
    - type: thinking
      signature: RXFFRUNrWUlDeGdDS2tB+first/signature==
    - text: Checking Paris.
      phase: commentary
      signature: RXFFRUNrWUlDeGdDS2tB+second/signature=
    - type: tool_call
    finish: tool_calls
- continues: true
  request:
    model: claude-opus-5-5
    messages:
    - role: tool
      content:
      - type: tool_result
        id: toolu_01
        content: Rain.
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
      data: {"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"RXFFRUNrWUlDeGdDS2tB+first/signature=="}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: content_block_start
      data: {"type":"content_block_start","index":1,"content_block":{"type":"thinking","thinking":"","signature":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"thinking_delta","thinking":"Checking "}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"thinking_delta","thinking":"Paris."}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":1,"delta":{"type":"signature_delta","signature":"RXFFRUNrWUlDeGdDS2tB+second/signature="}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":1}

      event: content_block_start
      data: {"type":"content_block_start","index":2,"content_block":{"type":"tool_use","id":"toolu_01","name":"get_weather","input":{}}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"{\"city\": "}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":2,"delta":{"type":"input_json_delta","partial_json":"\"Paris\"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":2}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":5}}

      event: message_stop
      data: {"type":"message_stop"}

    completeAt: 2029
- step: 1
  request:
    method: POST
    path: /v1/messages
  must:
    headers:
      anthropic-beta: thinking-display-updates-2026-08-18
    json:
      thinking:
        type: adaptive
        display: updates
      messages:
      - '*'
      - content:
        - type: thinking
          thinking: ''
          signature: RXFFRUNrWUlDeGdDS2tB+first/signature==
        - type: thinking
          thinking: Checking Paris.
          signature: RXFFRUNrWUlDeGdDS2tB+second/signature=
        - type: tool_use
          id: toolu_01
          name: get_weather
          input:
            city: Paris
      - '*'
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
