version: 1
provider: cursor
about: Each kind of protobuf Value becomes its JSON.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Book it.
    tools:
    - name: book
      description: Books a trip.
      parameters:
        type: object
        properties:
          title:
            type: string
          stops:
            type: array
          guide:
            type:
            - string
            - 'null'
          seats:
            type: integer
  expect:
    text: ''
    calls:
    - name: book
      arguments:
        title: Trip
        stops:
        - km: 12.5
        - open: false
        guide: null
        seats: 2
      id: call_1
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      exec_server_message { id: 1 mcp { name: "book" args { key: "title" value { string_value: "Trip" } } args { key: "stops" value { list_value { values { struct_value { fields { key: "km" value { number_value: 12.5 } } } } values { struct_value { fields { key: "open" value { bool_value: false } } } } } } } args { key: "guide" value { null_value: NULL_VALUE } } args { key: "seats" value { number_value: 2.0 } } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "book" } exec_id: "exec-1" }
    completeAt: 153
    ending: stall
