version: 1
provider: devin
about: For Gemini alone, each branch of a list of types keeps the constraints, and data is left as it is.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: gemini-3-pro-high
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
            - array
            - 'null'
            items:
              type: string
            title: T
            description: D
            default:
              type:
              - x
          default:
            anyOf:
            - type:
              - string
  expect:
    text: Fine.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    tools:
    - name: f
      description: RUNS a command in a  PTY returning output or a session ID for ongoing interaction
      parameters:
        type: object
        properties:
          a:
            type:
            - array
            - 'null'
            items:
              type: string
            title: T
            description: D
            default:
              type:
              - x
          default:
            anyOf:
            - type:
              - string
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tools:
      - json_schema_string: |-
          {"type":"object","properties":{"a":{"title":"T","description":"D","default":{"type":["x"]},"anyOf":[{"type":"array","items":{"type":"string"}},{"type":"null"}]},"default":{"anyOf":[{"anyOf":[{"type":"string"}]}]}}}
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tools:
      - json_schema_string: |-
          {"type":"object","properties":{"a":{"type":["array","null"],"items":{"type":"string"},"title":"T","description":"D","default":{"type":["x"]}},"default":{"anyOf":[{"type":["string"]}]}}}
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
