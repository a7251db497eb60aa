version: 1
provider: anthropic
about: A real unstreamed answer.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: What is the capital of France?
    maxTokens: 16
    temperature: 0
    stream: false
  expect:
    text: The capital of France is Paris. Paris is a city located in the northern part
    finish: length
    usage:
      inputTokens: 16
      outputTokens: 16
      cachedInputTokens: 3
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:43761
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      anthropic-version: '2023-06-01'
      x-api-key: REDACTED
      content-length: '162'
    body: |-
      {"model":"smol","max_tokens":16,"stream":false,"messages":[{"role":"user","content":[{"type":"text","text":"What is the capital of France?"}]}],"temperature":0.0}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '338'
      access-control-allow-origin: ''
    headersAfterMs: 1030.3
    body: |-
      {"id":"chatcmpl-hK67GJjePGCXMslHMRuC0cYOjF4gtJHB","type":"message","role":"assistant","content":[{"type":"text","text":"The capital of France is Paris. Paris is a city located in the northern part"}],"model":"smol","stop_reason":"max_tokens","stop_sequence":null,"usage":{"cache_read_input_tokens":3,"input_tokens":13,"output_tokens":16}}
    chunks: '338'
    gapsMs: '0.2'
