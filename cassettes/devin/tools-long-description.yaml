version: 1
provider: devin
about: A description of 7,000 characters was once refused, so a long one is cut.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    tools:
    - name: long
      description: 'Reads the manual. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many
        pages. It has many pages. It has many pages. It has many pages. It has many pages. It has many pages. '
      parameters:
        type: object
        properties: {}
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    contains:
    - Reads the manual.
    - '[description truncated]'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_text: "Fine."
      stop_reason: STOP
      usage { input_tokens: 9 output_tokens: 2 }
      end {}
    completeAt: 49
