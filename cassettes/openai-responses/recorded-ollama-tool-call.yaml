version: 1
provider: openai-responses
about: A streamed tool call.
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
      id: call_5mr3mhkf
    finish: tool_calls
    usage:
      inputTokens: 179
      outputTokens: 20
      cachedInputTokens: 0
      reasoningTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:45441
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '479'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Repeat exactly: {\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}"}],"stream":true,"store":false,"max_output_tokens":60,"tools":[{"type":"function","name":"get_weather","description":"Weather in a city","parameters":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]},"strict":false}],"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:50:37 GMT
      transfer-encoding: chunked
    headersAfterMs: 1795.0
    body: |+
      event: response.created
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912237,"error":null,"frequency_penalty":0,"id":"resp_599017","incomplete_details":null,"instructions":null,"max_output_tokens":60,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[{"description":"Weather in a city","name":"get_weather","parameters":{"properties":{"city":{"enum":["Paris","Rome"],"type":"string"}},"required":["city"],"type":"object"},"strict":false,"type":"function"}],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":0,"type":"response.created"}

      event: response.in_progress
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912237,"error":null,"frequency_penalty":0,"id":"resp_599017","incomplete_details":null,"instructions":null,"max_output_tokens":60,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[{"description":"Weather in a city","name":"get_weather","parameters":{"properties":{"city":{"enum":["Paris","Rome"],"type":"string"}},"required":["city"],"type":"object"},"strict":false,"type":"function"}],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":1,"type":"response.in_progress"}

      event: response.output_item.added
      data: {"item":{"arguments":"","call_id":"call_5mr3mhkf","id":"fc_110667_0","name":"get_weather","status":"in_progress","type":"function_call"},"output_index":0,"sequence_number":2,"type":"response.output_item.added"}

      event: response.function_call_arguments.delta
      data: {"delta":"{\"city\":\"Paris\"}","item_id":"fc_110667_0","output_index":0,"sequence_number":3,"type":"response.function_call_arguments.delta"}

      event: response.function_call_arguments.done
      data: {"arguments":"{\"city\":\"Paris\"}","item_id":"fc_110667_0","output_index":0,"sequence_number":4,"type":"response.function_call_arguments.done"}

      event: response.output_item.done
      data: {"item":{"arguments":"{\"city\":\"Paris\"}","call_id":"call_5mr3mhkf","id":"fc_110667_0","name":"get_weather","status":"completed","type":"function_call"},"output_index":0,"sequence_number":5,"type":"response.output_item.done"}

      event: response.completed
      data: {"response":{"background":false,"completed_at":1798912237,"created_at":1798912237,"error":null,"frequency_penalty":0,"id":"resp_599017","incomplete_details":null,"instructions":null,"max_output_tokens":60,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[{"arguments":"{\"city\":\"Paris\"}","call_id":"call_5mr3mhkf","id":"fc_110667_0","name":"get_weather","status":"completed","type":"function_call"}],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"completed","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[{"description":"Weather in a city","name":"get_weather","parameters":{"properties":{"city":{"enum":["Paris","Rome"],"type":"string"}},"required":["city"],"type":"object"},"strict":false,"type":"function"}],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":{"input_tokens":179,"input_tokens_details":{"cached_tokens":0},"output_tokens":20,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":199}},"sequence_number":6,"type":"response.completed"}

    chunks: 915 923 252 195 197 268 1213
    gapsMs: 0.2 0.1 0 0 0 0 46.5
    completeAt: 3961
