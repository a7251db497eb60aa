version: 1
provider: openai-chat
about: The server ignores `stream` and answers with a whole body.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: All at once.
    finish: stop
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
          "content": "All at once."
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
