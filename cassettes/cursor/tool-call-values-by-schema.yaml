version: 1
provider: cursor
about: A string is parsed only if no branch of its schema takes a string, and one takes what it spells. Bytes that are not
  JSON are text.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features:
- presets
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: f
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type:
            - integer
            - 'null'
          b:
            anyOf:
            - type: array
            - type: 'null'
          c:
            oneOf:
            - type: integer
            - {}
          d:
            type: number
          e:
            type: integer
          f:
            type: boolean
          g:
            oneOf:
            - type: integer
          h:
            type: string
  expect:
    calls:
    - name: f
      arguments:
        a: 1
        b:
        - 2
        c: '3'
        d: 4
        e: 'true'
        f: '5'
        g: 6
        h: Oslo�
        i: '7'
      id: call_1
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      exec_server_message { id: 1 mcp { name: "f" args { key: "a" value: "\032\0011" } args { key: "b" value: "\032\003[2]" } args { key: "c" value: "\032\0013" } args { key: "d" value: "\032\0014" } args { key: "e" value: "\032\004true" } args { key: "f" value: "\032\0015" } args { key: "g" value: "\032\0016" } args { key: "h" value: "Oslo\377" } args { key: "i" value: "\032\0017" } tool_call_id: "call_1" provider_identifier: "ocx-client" tool_name: "f" } exec_id: "exec-1" }
    completeAt: 143
    ending: stall
