version: 1
provider: openai-responses
about: If the finished item contradicts the arguments that were streamed, neither can be trusted.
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
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: PROTOCOL_ERROR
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
    error: PROTOCOL_ERROR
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
      data: {"type":"response.output_item.added","output_index":0,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":""}}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","output_index":0,"delta":"{\"city\":\"Rome\"}"}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}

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

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":0,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":""}}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","output_index":0,"delta":"{\"city\":\"Oslo\"}"}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"c\": "}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

...
