version: 1
provider: anthropic
about: Ids are made valid, a missing result is an error result, and an orphan is text.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Go.
    - role: assistant
      content:
      - type: tool_call
        id: call|1
        name: get_weather
        arguments:
          city: Paris
      - type: tool_call
        id: call.1
        name: get_weather
        arguments:
          city: Rome
    - role: user
      content: Hurry.
    - role: tool
      content:
      - type: tool_result
        id: call.1
        content: Sunny.
    - role: tool
      content:
      - type: tool_result
        id: lost
        content: Snow.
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
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/messages
  must:
    json:
      messages:
      - '*'
      - '*'
      - content:
        - is_error: true
        - content: Sunny.
        - text: Hurry.
        - text: '*Snow.'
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
