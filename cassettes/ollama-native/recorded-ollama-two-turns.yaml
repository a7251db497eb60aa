version: 1
provider: ollama-native
about: A second turn on the first one's answer.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: What is the capital of Spain?
    temperature: 0
    maxTokens: 20
  expect:
    text: The capital of Spain is Madrid. It's a city that has been a major center for politics,
    finish: length
    usage:
      inputTokens: 16
      outputTokens: 20
- continues: true
  request:
    messages:
    - role: user
      content: And of Japan?
  expect:
    text: In Japan, the capital is Tokyo. It' s also home to many famous cities like Kyoto and
    finish: length
    usage:
      inputTokens: 52
      outputTokens: 20
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:42829
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '148'
    body: '{"model":"smol","stream":true,"messages":[{"role":"user","content":"What is the capital of Spain?"}],"options":{"num_predict":20,"temperature":0.0}}'
  response:
    headers:
      content-type: application/x-ndjson
      date: Sat, 02 Jan 2027 17:30:43 GMT
      transfer-encoding: chunked
    headersAfterMs: 91.7
    body: |
      {"model":"smol","created_at":"2027-01-02T17:30:43.851984349Z","message":{"role":"assistant","content":"The"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.870397657Z","message":{"role":"assistant","content":" capital"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.888124537Z","message":{"role":"assistant","content":" of"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.906428269Z","message":{"role":"assistant","content":" Spain"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.924675555Z","message":{"role":"assistant","content":" is"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.943277296Z","message":{"role":"assistant","content":" Madrid"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.962169541Z","message":{"role":"assistant","content":"."},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.980988469Z","message":{"role":"assistant","content":" It"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.999308882Z","message":{"role":"assistant","content":"'s"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.017351425Z","message":{"role":"assistant","content":" a"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.03545472Z","message":{"role":"assistant","content":" city"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.053752722Z","message":{"role":"assistant","content":" that"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.071939113Z","message":{"role":"assistant","content":" has"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.090248967Z","message":{"role":"assistant","content":" been"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.108411154Z","message":{"role":"assistant","content":" a"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.126646116Z","message":{"role":"assistant","content":" major"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.144542635Z","message":{"role":"assistant","content":" center"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.16276288Z","message":{"role":"assistant","content":" for"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.181334635Z","message":{"role":"assistant","content":" politics"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.19978426Z","message":{"role":"assistant","content":","},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.199901811Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"length","total_duration":437981383,"load_duration":38751795,"prompt_eval_count":16,"prompt_eval_duration":49625564,"eval_count":20,"eval_duration":342398745}
    chunks: 123 128 123 126 123 127 121 123 122 122 124 125 124 125 122 126 127 123 129 120 291
    gapsMs: 0.3 17.7 17.5 18.5 18.3 18.5 18.9 18.8 18.3 18.1 18.1 18.4 18.1 18.5 18 18.2 17.9 18.2 18.6 18.5 0.1
    completeAt: 2773
- step: 1
  request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:34525
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '310'
    body: '{"model":"smol","stream":true,"messages":[{"role":"user","content":"What is the capital of Spain?"},{"role":"assistant","content":"The
      capital of Spain is Madrid. It''s a city that has been a major center for politics,"},{"role":"user","content":"And
      of Japan?"}],"options":{"num_predict":20,"temperature":0.0}}'
  response:
    headers:
      content-type: application/x-ndjson
      date: Sat, 02 Jan 2027 17:30:44 GMT
      transfer-encoding: chunked
    headersAfterMs: 183.5
    body: |
      {"model":"smol","created_at":"2027-01-02T17:30:44.387417347Z","message":{"role":"assistant","content":"In"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.406039807Z","message":{"role":"assistant","content":" Japan"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.42489382Z","message":{"role":"assistant","content":","},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.443597763Z","message":{"role":"assistant","content":" the"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.461972738Z","message":{"role":"assistant","content":" capital"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.481919191Z","message":{"role":"assistant","content":" is"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.500363806Z","message":{"role":"assistant","content":" Tokyo"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.519268796Z","message":{"role":"assistant","content":"."},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.538063218Z","message":{"role":"assistant","content":" It"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.556977976Z","message":{"role":"assistant","content":"'"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.576332929Z","message":{"role":"assistant","content":" s"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.594894985Z","message":{"role":"assistant","content":" also"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.61336047Z","message":{"role":"assistant","content":" home"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.632050487Z","message":{"role":"assistant","content":" to"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.650679018Z","message":{"role":"assistant","content":" many"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.669951576Z","message":{"role":"assistant","content":" famous"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.689216771Z","message":{"role":"assistant","content":" cities"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.707758669Z","message":{"role":"assistant","content":" like"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.726274419Z","message":{"role":"assistant","content":" Kyoto"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.745114376Z","message":{"role":"assistant","content":" and"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:44.745126559Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"length","total_duration":540395843,"load_duration":40704035,"prompt_eval_count":52,"prompt_eval_duration":139496895,"eval_count":20,"eval_duration":352166781}
    chunks: 122 126 120 124 128 123 126 121 123 121 122 125 124 123 125 127 127 125 126 124 292
    gapsMs: 0.2 18.2 18.9 18.8 18.1 20.1 18.4 19 18.7 18.9 19.3 18.6 18.5 18.8 18.7 19.1 19.2 18.6 19.1 18.3 0.1
    completeAt: 2773
