version: 1
provider: ollama-native
about: An answer that reaches its token limit.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Tell a long story.
    temperature: 0
    maxTokens: 8
  expect:
    text: Once upon a time, there was a
    finish: length
    usage:
      inputTokens: 14
      outputTokens: 8
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:44887
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '136'
    body: '{"model":"smol","stream":true,"messages":[{"role":"user","content":"Tell a long story."}],"options":{"num_predict":8,"temperature":0.0}}'
  response:
    headers:
      content-type: application/x-ndjson
      date: Sat, 02 Jan 2027 17:30:43 GMT
      transfer-encoding: chunked
    headersAfterMs: 108.4
    body: |
      {"model":"smol","created_at":"2027-01-02T17:30:43.148484053Z","message":{"role":"assistant","content":"Once"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.167085052Z","message":{"role":"assistant","content":" upon"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.186152256Z","message":{"role":"assistant","content":" a"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.205452597Z","message":{"role":"assistant","content":" time"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.223487755Z","message":{"role":"assistant","content":","},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.241804391Z","message":{"role":"assistant","content":" there"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.260032732Z","message":{"role":"assistant","content":" was"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.277867665Z","message":{"role":"assistant","content":" a"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.277880368Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"length","total_duration":236384713,"load_duration":42752056,"prompt_eval_count":14,"prompt_eval_duration":62446725,"eval_count":8,"eval_duration":127252243}
    chunks: 124 125 122 125 121 126 124 122 290
    gapsMs: 0.2 18 19.2 19.2 18 18.4 18.4 17.7 0.1
    completeAt: 1278
