version: 1
provider: anthropic
about: A real tool call.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: {"name": "get_weather", "arguments": {"city": "Paris"}}'
    maxTokens: 60
    temperature: 0
    tools:
    - name: get_weather
      description: Weather in a city
      parameters:
        type: object
        properties:
          city:
            type: string
            enum:
            - Paris
            - Rome
        required:
        - city
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_rl30ixw8
    finish: tool_calls
    usage:
      inputTokens: 179
      outputTokens: 20
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:35377
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '396'
    body: |-
      {"model":"smol","max_tokens":60,"stream":true,"messages":[{"role":"user","content":[{"type":"text","text":"Repeat exactly: {\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}"}]}],"temperature":0.0,"tools":[{"name":"get_weather","description":"Weather in a city","input_schema":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]}}]}
  response:
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:52:02 GMT
      transfer-encoding: chunked
    headersAfterMs: 1260.1
    body: |+
      event: message_start
      data: {"type":"message_start","message":{"id":"msg_92cce84e0dd6777eaab21557","type":"message","role":"assistant","model":"smol","content":[],"usage":{"input_tokens":51,"output_tokens":0}}}

      event: content_block_start
      data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"call_rl30ixw8","name":"get_weather","input":{}}}

      event: content_block_delta
      data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"city\":\"Paris\"}"}}

      event: content_block_stop
      data: {"type":"content_block_stop","index":0}

      event: message_delta
      data: {"type":"message_delta","delta":{"stop_reason":"tool_use"},"usage":{"input_tokens":179,"output_tokens":20}}

      event: message_stop
      data: {"type":"message_stop"}

    chunks: 211 164 149 73 136 51
    gapsMs: 0.3 0.1 0.1 0.1 17.1 0.1
    completeAt: 731
