version: 1
provider: openai-responses
about: An unstreamed answer that met the output limit.
provenance:
  kind: authored
  source: the Responses protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    stream: false
    maxTokens: 16
  expect:
    text: Once upon
    finish: length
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
       "status": "incomplete",
       "error": null,
       "incomplete_details": {
        "reason": "max_output_tokens"
       },
       "model": "test-model",
       "output": [
        {
         "id": "msg_1",
         "type": "message",
         "status": "incomplete",
         "role": "assistant",
         "content": [
          {
           "type": "output_text",
           "text": "Once upon",
           "annotations": []
          }
         ]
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
