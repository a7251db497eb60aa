version: 1
provider: anthropic
about: A real tool call.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Call get_weather with city Paris.
    maxTokens: 40
    temperature: 0
    tools:
    - name: get_weather
      parameters:
        type: object
        properties:
          city:
            type: string
            enum:
            - Paris
        required:
        - city
    toolChoice: required
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: bRfgQ3etAgCBsKWWN8VyYjGFVrGI0TOw
    finish: tool_calls
    usage:
      inputTokens: 149
      outputTokens: 35
      cachedInputTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:44039
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '336'
    body: |-
      {"model":"smol","max_tokens":40,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"Call get_weather with city Paris."}]}],"temperature":0.0,"tools":[{"name":"get_weather","input_schema":{"type":"object","properties":{"city":{"type":"string","enum":["Paris"]}},"required":["city"]}}],"tool_choice":{"type":"any"}}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 1169.2
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"chatcmpl-Nazbb1RnJAip39fxDgjFIWJQocJ5GmTD","type":"message","role":"assistant","content":[],"model":"smol","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":0,"input_tokens":149,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"bRfgQ3etAgCBsKWWN8VyYjGFVrGI0TOw","name":"get_weather"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"city"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\":"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":" \""}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"Paris"}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":35}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 293 302 131 133 132 132 134 132 262
    gapsMs: 0.5 963.6 266.3 69.3 36.4 81.7 78 63.9 440.6
    completeAt: 1598
