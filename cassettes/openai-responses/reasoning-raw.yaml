version: 1
provider: openai-responses
about: Open models send the reasoning itself.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: 2+2?
    reasoning:
      effort: low
  expect:
    text: Four.
    reasoning: Two and two.
    finish: stop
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

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":0,"item":{"id":"rs_1","type":"reasoning","summary":[],"content":[]},"sequence_number":1}

      event: response.content_part.added
      data: {"type":"response.content_part.added","part":{"type":"reasoning_text","text":""},"content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":2}

      event: response.reasoning_text.delta
      data: {"type":"response.reasoning_text.delta","delta":"Two and ","content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":3}

      event: response.reasoning_text.delta
      data: {"type":"response.reasoning_text.delta","delta":"two.","content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":4}

      event: response.reasoning_text.done
      data: {"type":"response.reasoning_text.done","text":"Two and two.","content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":5}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"reasoning_text","text":"Two and two."},"content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":6}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"rs_1","type":"reasoning","summary":[],"content":[{"type":"reasoning_text","text":"Two and two."}]},"sequence_number":7}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":1,"item":{"id":"msg_1","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":8}

      event: response.content_part.added
      data: {"type":"response.content_part.added","part":{"type":"output_text","text":"","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":9}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","delta":"Four.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":10}

      event: response.output_text.done
      data: {"type":"response.output_text.done","text":"Four.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":11}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"output_text","text":"Four.","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":1,"sequence_number":12}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":1,"item":{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Four.","annotations":[]}]},"sequence_number":13}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"rs_1","type":"reasoning","summary":[],"content":[{"type":"reasoning_text","text":"Two and two."}]},{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Four.","annotations":[]}]}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":11,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":7,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":18}},"sequence_number":14}

    completeAt: 3639
