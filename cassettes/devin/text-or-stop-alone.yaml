version: 1
provider: devin
about: An end frame makes a whole answer of text with no stop reason, and of a stop reason with no text.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: Yes.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: ''
    finish: length
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Yes."
      end {}
    completeAt: 18
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      stop_reason: MAX_TOKENS
      end {}
    completeAt: 14
