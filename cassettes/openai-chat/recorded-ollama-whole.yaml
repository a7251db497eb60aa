version: 1
provider: openai-chat
about: An unstreamed answer.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Say hello.
    maxTokens: 16
    temperature: 0
    stream: false
  expect:
    text: Hello! I'm so glad you're here. How can I help you today
    finish: length
    usage:
      inputTokens: 12
      outputTokens: 16
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:44093
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '117'
    body: '{"model":"smol","stream":false,"messages":[{"role":"user","content":"Say hello."}],"max_tokens":16,"temperature":0.0}'
  response:
    headers:
      content-type: application/json
      date: Sat, 02 Jan 2027 17:34:18 GMT
      content-length: '337'
    headersAfterMs: 346.7
    body: |
      {"id":"chatcmpl-895","object":"chat.completion","created":1798911258,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"message":{"role":"assistant","content":"Hello! I'm so glad you're here. How can I help you today"},"finish_reason":"length"}],"usage":{"prompt_tokens":12,"completion_tokens":16,"total_tokens":28}}
    chunks: '337'
    gapsMs: '0.2'
