version: 1
provider: openai-chat
about: Two calls in an unstreamed answer.
provenance:
  kind: authored
  source: the Chat Completions protocol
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
    path: /v1/chat/completions
  response:
    headers:
      content-type: application/json
    body: |
      {
       "id": "chatcmpl-1",
       "object": "chat.completion",
       "created": 1800000000,
       "model": "test-model",
       "choices": [
        {
         "index": 0,
         "message": {
          "role": "assistant",
          "content": null,
          "tool_calls": [
           {
            "id": "call_1",
            "type": "function",
            "function": {
             "name": "get_weather",
             "arguments": "{\"city\":\"Paris\"}"
            }
           },
           {
            "id": "call_2",
            "type": "function",
            "function": {
             "name": "get_weather",
             "arguments": "{\"city\":\"Rome\"}"
            }
           }
          ]
         },
         "finish_reason": "tool_calls"
        }
       ],
       "usage": {
        "prompt_tokens": 9,
        "completion_tokens": 4,
        "total_tokens": 13
       }
      }
...
