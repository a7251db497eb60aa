version: 1
provider: devin
about: Field 12 is a double and field 28 holds statistics for display. Neither is output.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      # delta_text: "Fine."
      raw AAAAABAaBUZpbmUuYQAAAAAAAPg/
      stop_reason: STOP
      # empty
      raw AAAAAAriAQcKBVN0YXRz
      end {}
    completeAt: 62
