version: 1
provider: anthropic
about: The limit cut an unstreamed call, whose input the API closed.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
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
    finish: length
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
         "input": {}
        }
       ],
       "stop_reason": "max_tokens",
       "stop_sequence": null,
       "usage": {
        "input_tokens": 12,
        "output_tokens": 1
       }
      }
...
