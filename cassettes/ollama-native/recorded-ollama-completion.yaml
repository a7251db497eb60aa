version: 1
provider: ollama-native
about: A raw prompt continued by /api/generate.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    temperature: 0
    maxTokens: 6
    prompt: one, two, three, four,
  expect:
    text: ' five...

      * The number'
    finish: length
    usage:
      inputTokens: 8
      outputTokens: 6
exchanges:
- request:
    method: POST
    path: /api/generate
    headers:
      host: 127.0.0.1:43945
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '121'
    body: '{"model":"smol","stream":true,"prompt":"one, two, three, four,","raw":true,"options":{"num_predict":6,"temperature":0.0}}'
  response:
    headers:
      content-type: application/x-ndjson
      date: Sat, 02 Jan 2027 17:30:47 GMT
      transfer-encoding: chunked
    headersAfterMs: 108.5
    body: |
      {"model":"smol","created_at":"2027-01-02T17:30:47.307813216Z","response":" five","done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.326904364Z","response":"...","done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.34473554Z","response":"\n","done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.363138257Z","response":"*","done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.381370936Z","response":" The","done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.399874773Z","response":" number","done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.39988907Z","response":"","done":true,"done_reason":"length","total_duration":199128983,"load_duration":56410697,"prompt_eval_count":8,"prompt_eval_duration":49026571,"eval_count":6,"eval_duration":90786699}
    chunks: 95 93 91 91 94 97 257
    gapsMs: 0.2 18.6 17.7 18.7 18.1 18.5 0.1
    completeAt: 817
