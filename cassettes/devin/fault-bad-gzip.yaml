version: 1
provider: devin
about: A frame is flagged as compressed and is not.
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
      connect-content-encoding: gzip
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_text: "So"
      # A compressed Connect frame is not valid gzip.
      raw AQAAAARvb3Bz
      stop_reason: STOP
      end {}
    completeAt: 44
