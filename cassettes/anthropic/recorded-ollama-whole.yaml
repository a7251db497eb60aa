version: 1
provider: anthropic
about: A real unstreamed answer.
provenance:
  kind: recorded
  source: Ollama 0.24.0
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
    text: The capital of France is Paris. It's a city that has been a major
    finish: length
    usage:
      inputTokens: 16
      outputTokens: 16
exchanges:
- request:
    method: POST
    path: /v1/messages
    headers:
      host: 127.0.0.1:36811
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
      content-type: application/json
      date: Sat, 02 Jan 2027 17:50:05 GMT
      content-length: '266'
    headersAfterMs: 873.7
    body: |
      {"id":"msg_15f6ede0a94f875faf347a66","type":"message","role":"assistant","model":"smol","content":[{"type":"text","text":"The capital of France is Paris. It's a city that has been a major"}],"stop_reason":"max_tokens","usage":{"input_tokens":16,"output_tokens":16}}
    chunks: '266'
    gapsMs: '0.2'
