version: 1
provider: devin
about: A normal stop reason does not undo an earlier one that cut the answer short.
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
    text: Fine.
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
      delta_text: "Fine."
      stop_reason: MAX_TOKENS
      stop_reason: STOP
      end {}
...
