version: 1
provider: anthropic
about: A call in an unstreamed answer.
provenance:
  kind: authored
  source: the Messages protocol
steps:
- request:
    model: claude-haiku-4-5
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
      id: toolu_01
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1/messages
  response:
    headers:
      content-type: application/json
    body: |
      {
       "id": "msg_01",
       "type": "message",
       "role": "assistant",
       "model": "claude-haiku-4-5",
       "content": [
        {
         "type": "tool_use",
         "id": "toolu_01",
         "name": "get_weather",
         "input": {
          "city": "Paris"
         }
        }
       ],
       "stop_reason": "tool_use",
       "stop_sequence": null,
       "usage": {
        "input_tokens": 12,
        "output_tokens": 1
       }
      }
...
