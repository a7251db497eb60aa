version: 1
provider: devin
about: A frame holds a field that runs past its end.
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
    text: So
    error:
    - PROTOCOL_ERROR
    - STREAM_TRUNCATED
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
      delta_text: "So"
      # The bytes are not a valid ocx.devin.GetChatMessageResponse.
      raw AAAAAAUaf2N1dA==
      stop_reason: STOP
      end {}
    completeAt: 45
