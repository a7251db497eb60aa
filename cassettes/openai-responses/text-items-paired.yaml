version: 1
provider: openai-responses
about: Text is given once, though its finished item has another id and no index, or the last event splits it or has other
  ids.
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
    text: Yes. No.
    finish: stop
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
    text: Yes.
    calls:
    - name: get_weather
      arguments:
        city: Oslo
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
    text: Yes.
    calls:
    - name: get_weather
      arguments:
        city: Oslo
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes. No.
    finish: stop
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes. No.
    finish: stop
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes.
    reasoning: Hm.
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

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"item_id":"msg_1","content_index":0,"delta":"Yes."}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","id":"msg_2","role":"assistant","content":[{"type":"output_text","text":"Yes."}]}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","id":"msg_3","role":"assistant","content":[{"type":"output_text","text":" No."}]}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","id":"a","role":"assistant","content":[{"type":"output_text","text":"Yes."}]},{"type":"message","id":"b","role":"assistant","content":[{"type":"output_text","text":" No."}]}]}}

    completeAt: 999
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

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"item_id":"msg_1","content_index":0,"delta":"Yes."}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":1,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":""}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Yes."}]}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"message","id":"b","role":"assistant","content":[{"type":"output_text","text":"Yes."}]}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":1,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

    completeAt: 1238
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

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"item_id":"msg_1","content_index":0,"delta":"Yes."}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":1,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":""}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"message","id":"b","role":"assistant","content":[{"type":"output_text","text":"Yes."}]}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","output_index":1,"item":{"type":"function_call","id":"fc_call_1","call_id":"call_1","name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

    completeAt: 1054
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

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"item_id":"msg_1","content_index":0,"delta":"Yes. No."}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","id":"a","role":"assistant","content":[{"type":"output_text","text":"Yes."}]},{"type":"message","id":"b","role":"assistant","content":[{"type":"output_text","text":" No."}]}]}}

    completeAt: 635
- step: 4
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
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Yes."}]}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","output_index":1,"item":{"type":"message","id":"msg_2","role":"assistant","content":[{"type":"output_text","text":""}]}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[{"type":"message","id":"msg_1","role":"assistant","content":[{"type":"output_text","text":"Yes."}]},{"type":"message","id":"msg_2","role":"assistant","content":" No."}]}}

    completeAt: 860
- step: 5
  request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_1","object":"response","created_at":1800000000,"model":"test-model","status":"in_progress","output":[]}}

      event: response.reasoning_summary_text.delta
      data: {"type":"response.reasoning_summary_text.delta","output_index":0,"delta":"Hm."}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","output_index":0,"delta":"Yes."}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

    completeAt: 536
