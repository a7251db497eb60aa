version: 1
provider: openai-responses
about: Text, a name or an id that is no string cannot be passed on, and must not be skipped.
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
    text: ''
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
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

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"item_id":"msg_1","content_index":0,"delta":["Yes."]}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

- step: 1
  request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"model":"test-model","status":"in_progress","output":[]}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"message","id":"msg_1","role":"assistant","content":[7]}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

- step: 2
  request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"model":"test-model","status":"in_progress","output":[]}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"city\":\"Oslo\"}","namespace":7}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

- step: 3
  request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"model":"test-model","status":"in_progress","output":[]}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"function_call","id":"fc_call_1","call_id":7,"name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}]}}

...
