version: 1
provider: openai-responses
about: Some servers give every call one index, and announce none or all of them.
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
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
    - name: get_weather
      arguments:
        city: Rome
      id: call_2
    - name: get_weather
      arguments:
        city: Oslo
      id: call_3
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
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
    - name: get_weather
      arguments:
        city: Rome
      id: call_2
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

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","id":"fc_call_2","call_id":"call_2","name":"get_weather","arguments":"{\"city\":\"Rome\"}"}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"function_call","id":"fc_call_2","call_id":"call_2","name":"get_weather","arguments":"{\"city\":\"Rome\"}"},{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"city\":\"Oslo\"}"},{"type":"function_call","id":"fc_call_3","call_id":"call_3","name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}]}}

    completeAt: 1291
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

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":0,"item":{"type":"function_call","id":"fc_call_2","call_id":"call_2","name":"get_weather","arguments":""}}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","output_index":0,"delta":"{\"city\":\"Rome\"}"}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

    completeAt: 993
