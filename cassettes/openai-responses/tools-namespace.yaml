version: 1
provider: openai-responses
about: A namespaced tool gets a flat name, and its call the namespace back.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
features: [presets]
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
      namespace: sky
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_1
      namespace: sky
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1/responses
  must:
    json:
      tools:
      - name: sky__get_weather
        strict: false
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"in_progress","error":null,"incomplete_details":null,"model":"test-model","output":[],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":null},"sequence_number":0}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":0,"item":{"id":"fc_call_1","type":"function_call","call_id":"call_1","name":"sky__get_weather","status":"in_progress","arguments":""},"sequence_number":1}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"{\"city\":\"Paris\"}","item_id":"fc_call_1","output_index":0,"sequence_number":2}

      event: response.function_call_arguments.done
      data: {"type":"response.function_call_arguments.done","name":"sky__get_weather","arguments":"{\"city\":\"Paris\"}","item_id":"fc_call_1","output_index":0,"sequence_number":3}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"fc_call_1","type":"function_call","call_id":"call_1","name":"sky__get_weather","status":"completed","arguments":"{\"city\":\"Paris\"}"},"sequence_number":4}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"fc_call_1","type":"function_call","call_id":"call_1","name":"sky__get_weather","status":"completed","arguments":"{\"city\":\"Paris\"}"}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":11,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":7,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":18}},"sequence_number":5}

    completeAt: 1866
