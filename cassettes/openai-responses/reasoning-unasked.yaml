version: 1
provider: openai-responses
about: A model may reason unasked. A request that is not stored asks for that reasoning in encrypted form, or the next turn
  lacks it.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
features:
- reasoning
steps:
- request:
    model: gpt-5
    messages:
    - role: system
      content: Be brief.
    - role: user
      content: Hello?
    maxTokens: 50
    temperature: 0.5
  expect:
    text: Hello there.
    finish: stop
    usage:
      inputTokens: 12
      outputTokens: 3
      cachedInputTokens: 8
exchanges:
- request:
    method: POST
    path: /v1/responses
  must:
    contains:
    - reasoning.encrypted_content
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
      data: {"type":"response.output_text.delta","delta":"Hello","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":3}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","delta":" there.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":4}

      event: response.output_text.done
      data: {"type":"response.output_text.done","text":"Hello there.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":5}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"output_text","text":"Hello there.","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":6}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Hello there.","annotations":[]}]},"sequence_number":7}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Hello there.","annotations":[]}]}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":12,"input_tokens_details":{"cached_tokens":8,"cache_write_tokens":0},"output_tokens":3,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":15}},"sequence_number":8}

    completeAt: 2404
