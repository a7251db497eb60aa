version: 1
provider: devin
about: With no key of its own, the adapter uses the caller's bearer token.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
config:
  apiKey: null
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  incoming:
    Authorization: Bearer the-callers-own-key
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      metadata:
        api_key: the-callers-own-key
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
