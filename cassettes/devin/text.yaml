version: 1
provider: devin
about: A plain answer. Stop reason 2 is a normal stop, and the counts follow it.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: swe-1-6
    messages:
    - role: system
      content: Be brief.
    - role: user
      content: Hello?
    maxTokens: 50
    temperature: 0.5
  expect:
    text: Hello there.
    finish: stop
    usage:
      inputTokens: 12
      outputTokens: 3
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
      delta_text: "Hello"
      delta_text: " there."
      stop_reason: STOP
      usage { input_tokens: 12 output_tokens: 3 }
      end {}
    completeAt: 63
