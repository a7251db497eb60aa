version: 1
provider: openai-responses
about: ChatGPT's backend refuses system messages, so their texts join as instructions.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
config:
  baseUrl: https://chatgpt.com/backend-api/codex
  authMode: forward
steps:
- request:
    model: test-model
    messages:
    - role: system
      content: One.
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: provider_block
        wire: openai-responses
        data:
          type: message
          role: system
          content:
          - type: input_text
            text: Two.
      - type: provider_block
        wire: openai-responses
        data:
          type: message
          role: system
          content:
          - type: input_image
            image_url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
    - role: system
      content: Three.
    - role: user
      content: And?
  expect:
    text: Fine.
    finish: stop
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /backend-api/codex/responses
  must:
    json:
      instructions: |-
        One.

        Two.

        Three.
      input:
      - role: user
      - role: developer
      - role: user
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

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"item_id":"msg_1","content_index":0,"delta":"Fine."}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}}

    completeAt: 899
- step: 1
  request:
    method: POST
    path: /backend-api/codex/responses
  must:
    json:
      instructions: null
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

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"item_id":"msg_1","content_index":0,"delta":"Fine."}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}}

    completeAt: 899
