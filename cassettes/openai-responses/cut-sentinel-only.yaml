version: 1
provider: openai-responses
about: On this wire the sentinel does not say that the answer is whole.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Known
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
      data: {"type":"response.output_item.added","output_index":0,"item":{"id":"msg_1","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":1}

      event: response.content_part.added
      data: {"type":"response.content_part.added","part":{"type":"output_text","text":"","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":2}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","delta":"Known","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":3}

      data: [DONE]

...
