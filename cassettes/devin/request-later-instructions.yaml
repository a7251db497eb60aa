version: 1
provider: devin
about: Leading instructions are the system text. Later ones ride in tags, since source 3 is refused.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: swe-1-6
    messages:
    - role: system
      content: One.
    - role: developer
      content: Two.
    - role: user
      content: Hi.
    - role: assistant
      content: Hello.
    - role: system
      content: Three.
    - role: user
      content: And?
    - role: developer
      content: Four.
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      prompt: |-
        One.

        Two.
      chat_message_prompts:
      - {}
      - {}
      - source: USER
        prompt: <system>*Three.*</system>*And?
      - source: USER
        prompt: <system>*Four.*</system>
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
