version: 1
provider: devin
about: The input count leaves out cached tokens, which the contract includes.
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
    usage:
      inputTokens: 183929
      outputTokens: 40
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
      delta_text: "Fine."
      stop_reason: STOP
      usage { input_tokens: 1618 output_tokens: 40 cache_write_tokens: 100 cache_read_tokens: 182211 }
      end {}
    completeAt: 56
