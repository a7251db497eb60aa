version: 1
provider: openai-responses
about: A streamed tool call.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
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
    toolChoice: required
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX
    finish: tool_calls
    usage:
      inputTokens: 175
      outputTokens: 34
      cachedInputTokens: 81
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:43983
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '504'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Repeat exactly: {\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}"}],"stream":true,"store":false,"max_output_tokens":60,"tools":[{"type":"function","name":"get_weather","description":"Weather in a city","parameters":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]},"strict":false}],"tool_choice":"required","include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 589.2
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_I5hpxuFG7f82PS7fXwYOd83RcFeWyWGp","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_I5hpxuFG7f82PS7fXwYOd83RcFeWyWGp","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"arguments":"","call_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX","name":"get_weather","type":"function_call","status":"in_progress"}}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"{","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"city","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\":","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":" \"","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"Paris","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"}","item_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX"}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"function_call","status":"completed","arguments":"{\"city\": \"Paris\"}","call_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX","name":"get_weather"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_I5hpxuFG7f82PS7fXwYOd83RcFeWyWGp","object":"response","created_at":1798912236,"status":"completed","model":"smol","output":[{"type":"function_call","status":"completed","arguments":"{\"city\": \"Paris\"}","call_id":"fc_Ao5DA1lYyAG2TuQqaYuX791yfXbFTYrX","name":"get_weather"}],"usage":{"input_tokens":175,"output_tokens":34,"total_tokens":209,"input_tokens_details":{"cached_tokens":81}}}}

    chunks: 328 381 164 166 165 165 167 164 163 709
    gapsMs: 0.5 682.6 328.4 30.3 54 69.9 61.9 30.3 37.6 356.9
    completeAt: 2570
