version: 1
provider: ollama-native
about: An unstreamed answer.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: What is the capital of Italy?
    temperature: 0
    maxTokens: 20
    stream: false
  expect:
    text: The capital of Italy is Rome. It's a city that has been a major cultural and economic center
    finish: length
    usage:
      inputTokens: 16
      outputTokens: 20
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:45467
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '149'
    body: '{"model":"smol","stream":false,"messages":[{"role":"user","content":"What is the capital of Italy?"}],"options":{"num_predict":20,"temperature":0.0}}'
  response:
    headers:
      content-type: application/json; charset=utf-8
      date: Sat, 02 Jan 2027 17:30:43 GMT
      content-length: '382'
    headersAfterMs: 467.0
    body: '{"model":"smol","created_at":"2027-01-02T17:30:43.752878673Z","message":{"role":"assistant","content":"The capital
      of Italy is Rome. It''s a city that has been a major cultural and economic center"},"done":true,"done_reason":"length","total_duration":465527005,"load_duration":40899672,"prompt_eval_count":16,"prompt_eval_duration":71165815,"eval_count":20,"eval_duration":345372098}'
    chunks: '382'
    gapsMs: '0.2'
