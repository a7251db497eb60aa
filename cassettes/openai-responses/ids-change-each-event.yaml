version: 1
provider: openai-responses
about: Copilot gives an item another id in every event; nothing is said twice.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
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
    text: Checking.
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_1
    finish: tool_calls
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
      data: {"type":"response.output_item.added","output_index":0,"item":{"id":"opaque1","type":"message","status":"in_progress","role":"assistant","content":[]},"sequence_number":1}

      event: response.content_part.added
      data: {"type":"response.content_part.added","part":{"type":"output_text","text":"","annotations":[]},"content_index":0,"item_id":"opaque2","output_index":0,"sequence_number":2}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","delta":"Check","logprobs":[],"content_index":0,"item_id":"opaque3","output_index":0,"sequence_number":3}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","delta":"ing.","logprobs":[],"content_index":0,"item_id":"opaque4","output_index":0,"sequence_number":4}

      event: response.output_text.done
      data: {"type":"response.output_text.done","text":"Checking.","logprobs":[],"content_index":0,"item_id":"opaque5","output_index":0,"sequence_number":5}

      event: response.content_part.done
      data: {"type":"response.content_part.done","part":{"type":"output_text","text":"Checking.","annotations":[]},"content_index":0,"item_id":"opaque6","output_index":0,"sequence_number":6}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"id":"opaque7","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Checking.","annotations":[]}]},"sequence_number":7}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":1,"item":{"id":"opaque8","type":"function_call","call_id":"call_1","name":"get_weather","status":"in_progress","arguments":""},"sequence_number":8}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"{\"city\":","item_id":"opaque9","output_index":1,"sequence_number":9}

      event: response.function_call_arguments.delta
      data: {"type":"response.function_call_arguments.delta","delta":"\"Paris\"}","item_id":"opaque10","output_index":1,"sequence_number":10}

      event: response.function_call_arguments.done
      data: {"type":"response.function_call_arguments.done","name":"get_weather","arguments":"{\"city\":\"Paris\"}","item_id":"opaque11","output_index":1,"sequence_number":11}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":1,"item":{"id":"opaque12","type":"function_call","call_id":"call_1","name":"get_weather","status":"completed","arguments":"{\"city\":\"Paris\"}"},"sequence_number":12}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_1","object":"response","created_at":1800000000,"status":"completed","error":null,"incomplete_details":null,"model":"test-model","output":[{"id":"msg_1","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"Checking.","annotations":[]}]},{"id":"fc_call_1","type":"function_call","call_id":"call_1","name":"get_weather","status":"completed","arguments":"{\"city\":\"Paris\"}"}],"parallel_tool_calls":true,"tool_choice":"auto","tools":[],"usage":{"input_tokens":11,"input_tokens_details":{"cached_tokens":0,"cache_write_tokens":0},"output_tokens":7,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":18}},"sequence_number":13}

    completeAt: 3622
