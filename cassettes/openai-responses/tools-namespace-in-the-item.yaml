version: 1
provider: openai-responses
about: A call names its namespace in a field of its own, and may have no id but that of its item.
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
    - name: find
      description: Does it.
      parameters:
        type: object
        properties:
          city:
            type: string
      namespace: maps
  expect:
    calls:
    - name: find
      arguments:
        city: Oslo
      id: fc_1
      namespace: maps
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
      data: {"type":"response.output_item.done","output_index":0,"item":{"type":"function_call","id":"fc_1","name":"find","namespace":"maps","arguments":"{\"city\":\"Oslo\"}"}}

      event: response.completed
      data: {"type":"response.completed","response":{"status":"completed","output":[]}}

    completeAt: 498
