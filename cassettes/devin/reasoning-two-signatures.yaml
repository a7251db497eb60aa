version: 1
provider: devin
about: A prompt has room for one signature, so two that each cover a part stay behind.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: claude-opus-5-high
    messages:
    - role: user
      content: Hi.
    - role: assistant
      content:
      - type: thinking
        text: One.
        signature: c2lnMQ==
      - type: thinking
        text: Two.
        signature: c2lnMg==
      - type: text
        text: Hello.
    - role: user
      content: And?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    contains:
    - One.Two.
    lacks:
    - signature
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
