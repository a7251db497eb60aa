version: 1
provider: cursor
about: A string is parsed as JSON only where the schema wants no string; bytes that are no Value are JSON text.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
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
        title: '1984'
        seats: 2
        stops:
        - Oslo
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
      exec_server_message { id: 1 mcp { name: "book" args { key: "title" value: "\032\0041984" } args { key: "seats" value: "\032\0012" } args { key: "stops" value: "[\"Oslo\"]" } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "book" } exec_id: "exec-1" }
    completeAt: 101
    ending: stall
