version: 1
provider: openai-responses
about: The body ends after reasoning only, which is no empty success.
provenance:
  kind: authored
  source: the Responses protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    error: STREAM_TRUNCATED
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
      data: {"type":"response.output_item.added","output_index":0,"item":{"id":"rs_1","type":"reasoning","summary":[]},"sequence_number":1}

      event: response.reasoning_summary_part.added
      data: {"type":"response.reasoning_summary_part.added","part":{"type":"summary_text","text":""},"summary_index":0,"item_id":"rs_1","output_index":0,"sequence_number":2}

      event: response.reasoning_summary_text.delta
      data: {"type":"response.reasoning_summary_text.delta","delta":"Let me think","summary_index":0,"item_id":"rs_1","output_index":0,"sequence_number":3}

      event: response.reasoning_summary_text.done
      data: {"type":"response.reasoning_summary_text.done","text":"Let me think","summary_index":0,"item_id":"rs_1","output_index":0,"sequence_number":4}

      event: response.reasoning_summary_part.done
      data: {"type":"response.reasoning_summary_part.done","part":{"type":"summary_text","text":"Let me think"},"summary_index":0,"item_id":"rs_1","output_index":0,"sequence_number":5}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"rs_1","type":"reasoning","summary":[{"type":"summary_text","text":"Let me think"}]},"sequence_number":6}

...
