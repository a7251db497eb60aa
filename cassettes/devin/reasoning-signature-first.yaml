version: 1
provider: devin
about: A signature that comes before the answer is whole, also while reasoning is held back for a possible second request.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-opus-5-high
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: thinking
        text: Old.
        signature: b2xk
      - type: text
        text: Yes.
    - role: user
      content: And?
  expect:
    text: Fine.
    reasoning: Hm.So.
    parts:
    - signature: c2ln
    - data:
        signatureType: anthropic
    - signature: dHdv
    - wire: devin
    - text: Fine.
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      chat_message_prompts:
      - '*'
      - signature: b2xk
        signature_type: null
      - '*'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_thinking: "Hm."
      delta_signature: "c2ln" delta_signature_type: "anthropic"
      delta_thinking: "So."
      delta_signature: "dHdv"
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 80
