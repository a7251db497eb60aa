version: 1
provider: anthropic
about: Settings get the names and ranges of this wire, and what it cannot take is refused.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-3-haiku
    messages:
    - role: user
      content: Hello?
    temperature: 1.5
    topP: 0.5
    serviceTier: default
    stop:
    - ''
    - x
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    temperature: 0.5
    topP: 0.5
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content:
      - type: image
        url: data:image/bmp;base64,Qk0=
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content:
      - type: image
        url: ftp://127.0.0.1/a.png
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: image
        url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
    - role: user
      content: Hello?
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    assistantPrefill: It
    reasoning:
      effort: low
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    assistantPrefill: '{'
    responseFormat:
      type: json_schema
      schema:
        type: object
        properties:
          a:
            type: string
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    responseFormat:
      type: json_schema
  expect:
    error: UNSUPPORTED
    requests: 0
exchanges:
- request:
    method: POST
    path: /v1/messages
  must:
    json:
      temperature: 1
      top_p: 0.5
      service_tier: standard_only
      stop_sequences:
      - x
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
      top_p: null
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
...
