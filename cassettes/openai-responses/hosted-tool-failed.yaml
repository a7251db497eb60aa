version: 1
provider: openai-responses
about: The failure of a hosted tool is not that of the answer, and an event may have its type in its name alone.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
features:
- presets
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes.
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
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"model":"test-model","status":"in_progress","output":[]}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":0,"item":{"type":"message","id":"msg_1","role":"assistant","content":[]}}

      event: response.content_part.added
      data: {"type":"response.content_part.added","item_id":"msg_1","output_index":0,"content_index":0,"part":{"type":"output_text","text":"","annotations":[]}}

      event: response.mcp_call.failed
      data: {"type":"response.mcp_call.failed","error":{"message":"No such tool."}}

      event: response.output_text.delta
      data: {"item_id":"msg_1","output_index":0,"delta":"Yes."}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Yes."}]}]}}

    completeAt: 954
