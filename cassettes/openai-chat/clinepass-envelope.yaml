version: 1
provider: openai-chat
about: ClinePass wraps a whole body, usage included, and turns reasoning off with an object.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  preset: clinepass
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    stream: false
    reasoning:
      effort: none
  expect:
    text: Yes.
    finish: stop
    usage:
      inputTokens: 9
      outputTokens: 4
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      reasoning:
        enabled: false
        effort: null
  response:
    headers:
      content-type: application/json
    body: |
      {
       "success": true,
       "data": {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1800000000,
        "model": "test-model",
        "choices": [
         {
          "index": 0,
          "message": {
           "role": "assistant",
           "content": "Yes."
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
      }
...
