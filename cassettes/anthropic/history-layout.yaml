version: 1
provider: anthropic
about: A history that ends with the assistant gets a user's turn where the model takes no prefill. Only this wire's own signatures
  return.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-sonnet-4-6
    messages:
    - role: system
      content:
      - type: text
        text: Be brief.
      - type: image
        url: HTTPS://127.0.0.1/a.png
    - role: developer
      content: You are Codex, a coding agent based on GPT-5.
    - role: user
      content:
      - type: image
        url: http://127.0.0.1/b.png
      - type: image
        url: data:IMAGE/GIF;base64,R0lGODlhAQABAAAAACw=
    - role: assistant
      content:
      - type: thinking
        text: Hm.
        signature: rs_c2lnbmF0dXJlLW51bWJlci0x
      - type: text
        text: Yes.
        signature: c2lnbmF0dXJlLW51bWJlci0x
      - type: provider_block
        wire: google
        data:
          type: foreign
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: thinking
        text: Hm.
        signature: c2lnbmF0dXJlLW51bWJlci0x
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: provider_block
        wire: anthropic
        data:
          type: server_tool_use
          id: srvtoolu_1
          name: web_search
          input: {}
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/messages
  must:
    json:
      messages:
      - content:
        - source:
            type: url
        - text: '*claude-sonnet-4-6*'
        - source:
            type: url
        - source:
            media_type: image/gif
      - content:
        - type: text
          text: Yes.
      - role: user
    lacks:
    - GPT-5
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 1
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      messages:
      - '*'
      - content:
        - type: thinking
        - type: text
      - role: user
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
- step: 2
  request:
    method: POST
    path: /v1/messages
  must:
    json:
      messages:
      - '*'
      - role: assistant
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
...
