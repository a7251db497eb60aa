version: 1
provider: openai-chat
about: An unstreamed answer.
provenance:
  kind: authored
  source: the Chat Completions protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    text: Hello there.
    finish: stop
    usage:
      inputTokens: 9
      outputTokens: 4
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
          "content": "Hello there."
         },
         "finish_reason": "stop"
        }
       ],
       "usage": {
        "prompt_tokens": 9,
        "completion_tokens": 4,
        "total_tokens": 13
       }
      }
...
