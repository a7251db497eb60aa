version: 1
provider: anthropic
about: Anthropic's own host places the last mark itself, and shows progress notes unless a summary is asked for.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features:
- presets
config:
  baseUrl: https://api.anthropic.com
steps:
- request:
    model: claude-opus-5-5
    messages:
    - role: user
      content: One.
    - role: assistant
      content: Yes.
    - role: user
      content: Two.
    - role: assistant
      content: Yes.
    - role: user
      content:
      - type: text
        text: Three.
      - type: text
        text: Four.
    reasoning:
      summary: concise
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5-5
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
      summary: detailed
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
      cache_control:
        type: ephemeral
      thinking:
        type: adaptive
        display: summarized
      messages:
      - '*'
      - '*'
      - content:
        - cache_control: '*'
      - '*'
      - content:
        - cache_control: null
        - cache_control: null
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
      thinking:
        type: adaptive
        display: summarized
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
...
