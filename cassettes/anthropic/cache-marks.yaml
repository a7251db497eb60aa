version: 1
provider: anthropic
about: The tools, the system text and the last two user messages are marked for the cache.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
config:
  cacheRetention: long
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: system
      content: Be brief.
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
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    - name: f
      description: Does it.
      parameters: {}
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
      cache_control: null
      tools:
      - cache_control: null
      - cache_control:
          type: ephemeral
          ttl: 1h
      system:
      - cache_control:
          type: ephemeral
          ttl: 1h
      messages:
      - content:
        - cache_control: null
      - content:
        - cache_control: null
      - content:
        - cache_control:
            type: ephemeral
            ttl: 1h
      - content:
        - cache_control: null
      - content:
        - cache_control: null
        - cache_control:
            type: ephemeral
            ttl: 1h
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
...
