version: 1
provider: anthropic
about: An unstreamed answer.
provenance:
  kind: authored
  source: the Messages protocol
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    text: Hello there.
    finish: stop
    usage:
      inputTokens: 12
      outputTokens: 4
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
         "type": "text",
         "text": "Hello there."
        }
       ],
       "stop_reason": "end_turn",
       "stop_sequence": null,
       "usage": {
        "input_tokens": 12,
        "output_tokens": 4
       }
      }
...
