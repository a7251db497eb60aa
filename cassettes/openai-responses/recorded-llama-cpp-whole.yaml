version: 1
provider: openai-responses
about: An unstreamed answer.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: The sky is blue.'
    maxTokens: 40
    temperature: 0
    stream: false
  expect:
    text: 'Repeat exactly: The sky is blue.'
    finish: stop
    usage:
      inputTokens: 17
      outputTokens: 9
      cachedInputTokens: 16
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:39865
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '216'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Repeat exactly: The sky is blue."}],"stream":false,"store":false,"max_output_tokens":40,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '482'
      access-control-allow-origin: ''
    headersAfterMs: 349.1
    body: |-
      {"completed_at":1798912234,"created_at":1798912234,"id":"resp_pzwKYRdhZgExJUHjqruus5FNr2LPrLay","model":"smol","object":"response","output":[{"content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The sky is blue."}],"id":"msg_jikYtuBHbfHnIIQqtDopQf9feq5APuSw","role":"assistant","status":"completed","type":"message"}],"status":"completed","usage":{"input_tokens":17,"output_tokens":9,"total_tokens":26,"input_tokens_details":{"cached_tokens":16}}}
    chunks: '482'
    gapsMs: '0.2'
