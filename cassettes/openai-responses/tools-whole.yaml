version: 1
provider: openai-responses
about: Calls in an unstreamed answer.
provenance:
  kind: authored
  source: the Responses protocol
steps:
- request:
    model: test-model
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
    stream: false
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_1
    - name: get_weather
      arguments:
        city: Rome
      id: call_2
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: application/json
    body: |
      {
       "id": "resp_1",
       "object": "response",
       "created_at": 1800000000,
       "status": "completed",
       "error": null,
       "incomplete_details": null,
       "model": "test-model",
       "output": [
        {
         "id": "fc_call_1",
         "type": "function_call",
         "call_id": "call_1",
         "name": "get_weather",
         "status": "completed",
         "arguments": "{\"city\":\"Paris\"}"
        },
        {
         "id": "fc_call_2",
         "type": "function_call",
         "call_id": "call_2",
         "name": "get_weather",
         "status": "completed",
         "arguments": "{\"city\":\"Rome\"}"
        }
       ],
       "parallel_tool_calls": true,
       "tool_choice": "auto",
       "tools": [],
       "usage": {
        "input_tokens": 11,
        "input_tokens_details": {
         "cached_tokens": 0,
         "cache_write_tokens": 0
        },
        "output_tokens": 7,
        "output_tokens_details": {
         "reasoning_tokens": 0
        },
        "total_tokens": 18
       }
      }
...
