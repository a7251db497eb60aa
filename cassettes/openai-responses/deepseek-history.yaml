version: 1
provider: openai-responses
about: DeepSeek gets its reasoning back in the clear, then the calls, their outputs, and what lay between.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
features: [presets]
config:
  baseUrl: https://api.deepseek.com
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: What is the weather in Paris and in Rome?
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
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
  expect:
    reasoning: Two cities.
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_1
    - name: get_weather
      arguments:
        city: Rome
      id: call_2
    finish: tool_calls
- continues: true
  request:
    model: test-model
    messages:
    - role: developer
      content: A hook's note.
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: 18 degrees
    - role: tool
      content:
      - type: tool_result
        id: call_2
        content: 24 degrees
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
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /responses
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
      data: {"type":"response.reasoning_text.delta","delta":"Two cities.","content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":3}

      event: response.reasoning_text.done
      data: {"type":"response.reasoning_text.done","text":"Two cities.","content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":4}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"reasoning_text","text":"Two cities."},"content_index":0,"item_id":"rs_1","output_index":0,"sequence_number":5}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"rs_1","type":"reasoning","summary":[],"content":[{"type":"reasoning_text","text":"Two cities."}]},"sequence_number":6}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":1,"item":{"id":"fc_call_1","type":"function_call","call_id":"call_1","name":"get_weather","status":"in_progress","arguments":""},"sequence_number":7}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"{\"city\":","item_id":"fc_call_1","output_index":1,"sequence_number":8}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"Paris\"}","item_id":"fc_call_1","output_index":1,"sequence_number":9}

      event: response.function_call_arguments.done
      data: {"type":"response.function_call_arguments.done","name":"get_weather","arguments":"{\"city\":\"Paris\"}","item_id":"fc_call_1","output_index":1,"sequence_number":10}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":1,"item":{"id":"fc_call_1","type":"function_call","call_id":"call_1","name":"get_weather","status":"completed","arguments":"{\"city\":\"Paris\"}"},"sequence_number":11}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":2,"item":{"id":"fc_call_2","type":"function_call","call_id":"call_2","name":"get_weather","status":"in_progress","arguments":""},"sequence_number":12}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"{\"city\":","item_id":"fc_call_2","output_index":2,"sequence_number":13}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"Rome\"}","item_id":"fc_call_2","output_index":2,"sequence_number":14}

      event: response.function_call_arguments.done
      data: {"type":"response.function_call_arguments.done","name":"get_weather","arguments":"{\"city\":\"Rome\"}","item_id":"fc_call_2","output_index":2,"sequence_number":15}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":2,"item":{"id":"fc_call_2","type":"function_call","call_id":"call_2","name":"get_weather","status":"completed","arguments":"{\"city\":\"Rome\"}"},"sequence_number":16}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"rs_1","type":"reasoning","summary":[],"content":[{"type":"reasoning_text","text":"Two cities."}]},{"id":"fc_call_1","type":"function_call","call_id":"call_1","name":"get_weather","status":"completed","arguments":"{\"city\":\"Paris\"}"},{"id":"fc_call_2","type":"function_call","call_id":"call_2","name":"get_weather","status":"completed","arguments":"{\"city\":\"Rome\"}"}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":11,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":7,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":18}},"sequence_number":17}

    completeAt: 4514
- step: 1
  request:
    method: POST
    path: /responses
  must:
    json:
      store: false
      input:
      - role: user
      - type: reasoning
        content:
        - text: Two cities.
      - type: function_call
        call_id: call_1
      - type: function_call
        call_id: call_2
      - type: function_call_output
        call_id: call_1
      - type: function_call_output
        call_id: call_2
      - role: developer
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
      data: {"type":"response.output_text.delta","delta":"Fine.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":3}

      event: response.output_text.done
      data: {"type":"response.output_text.done","text":"Fine.","logprobs":[],"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":4}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"output_text","text":"Fine.","annotations":[]},"content_index":0,"item_id":"msg_1","output_index":0,"sequence_number":5}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Fine.","annotations":[]}]},"sequence_number":6}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Fine.","annotations":[]}]}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":11,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":7,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":18}},"sequence_number":7}

    completeAt: 2192
