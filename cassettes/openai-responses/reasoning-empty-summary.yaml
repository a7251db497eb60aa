version: 1
provider: openai-responses
about: Unless a summary is asked for, reasoning has an empty one. The field is required when the item returns.
provenance:
  kind: authored
  source: the Responses protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Think it over.
    reasoning:
      effort: low
  expect:
    text: It is four.
    finish: stop
    usage:
      inputTokens: 11
      outputTokens: 7
- continues: true
  request:
    model: test-model
    messages:
    - role: user
      content: Go on.
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
    usage:
      inputTokens: 11
      outputTokens: 7
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"in_progress","error":null,"incomplete_details":null,"model":"test-model","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":null},"sequence_number":0}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"in_progress","error":null,"incomplete_details":null,"model":"test-model","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":null},"sequence_number":1}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":0,"item":{"id":"rs_1","type":"reasoning","summary":[]},"sequence_number":2}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"rs_1","type":"reasoning","summary":[],"encrypted_content":"gAAAAABmade-up-reasoning"},"sequence_number":3}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":1,"item":{"id":"msg_1","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":4}

      event: response.content_part.added
      data: {"type":"response.content_part.added","part":{"type":"output_text","text":"","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":5}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","delta":"It is four.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":6}

      event: response.output_text.done
      data: {"type":"response.output_text.done","text":"It is four.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":7}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"output_text","text":"It is four.","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":8}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":1,"item":{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"It is four.","annotations":[]}]},"sequence_number":9}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"rs_1","type":"reasoning","summary":[],"encrypted_content":"gAAAAABmade-up-reasoning"},{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"It is four.","annotations":[]}]}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":11,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":7,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":18}},"sequence_number":10}

    completeAt: 3024
- step: 1
  request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"in_progress","error":null,"incomplete_details":null,"model":"test-model","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":null},"sequence_number":0}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"in_progress","error":null,"incomplete_details":null,"model":"test-model","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":null},"sequence_number":1}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_1","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":2}

      event: response.content_part.added
      data: {"type":"response.content_part.added","part":{"type":"output_text","text":"","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":3}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","delta":"Fine.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":4}

      event: response.output_text.done
      data: {"type":"response.output_text.done","text":"Fine.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":5}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"output_text","text":"Fine.","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":6}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Fine.","annotations":[]}]},"sequence_number":7}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Fine.","annotations":[]}]}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":11,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":7,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":18}},"sequence_number":8}

    completeAt: 2517
