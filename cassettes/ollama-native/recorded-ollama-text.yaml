version: 1
provider: ollama-native
about: A streamed answer, a token a record.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: What is the capital of France?
    temperature: 0
    maxTokens: 20
  expect:
    text: The capital of France is Paris. It's a city that has been a major cultural, economic,
    finish: length
    usage:
      inputTokens: 16
      outputTokens: 20
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:41721
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '149'
    body: '{"model":"smol","stream":true,"messages":[{"role":"user","content":"What is the capital of France?"}],"options":{"num_predict":20,"temperature":0.0}}'
  response:
    headers:
      content-type: application/x-ndjson
      date: Sat, 02 Jan 2027 17:30:42 GMT
      transfer-encoding: chunked
    headersAfterMs: 140.9
    body: |
      {"model":"smol","created_at":"2027-01-02T17:30:42.677008434Z","message":{"role":"assistant","content":"The"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.696238112Z","message":{"role":"assistant","content":" capital"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.716014556Z","message":{"role":"assistant","content":" of"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.734614102Z","message":{"role":"assistant","content":" France"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.753354824Z","message":{"role":"assistant","content":" is"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.772088171Z","message":{"role":"assistant","content":" Paris"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.790490989Z","message":{"role":"assistant","content":"."},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.808722265Z","message":{"role":"assistant","content":" It"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.827648724Z","message":{"role":"assistant","content":"'s"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.846284048Z","message":{"role":"assistant","content":" a"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.865348487Z","message":{"role":"assistant","content":" city"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.884011973Z","message":{"role":"assistant","content":" that"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.901989313Z","message":{"role":"assistant","content":" has"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.92006643Z","message":{"role":"assistant","content":" been"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.938270254Z","message":{"role":"assistant","content":" a"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.956918943Z","message":{"role":"assistant","content":" major"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.974999156Z","message":{"role":"assistant","content":" cultural"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:42.99315969Z","message":{"role":"assistant","content":","},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.011439807Z","message":{"role":"assistant","content":" economic"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.029454757Z","message":{"role":"assistant","content":","},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:43.02946147Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"length","total_duration":491685174,"load_duration":43265799,"prompt_eval_count":16,"prompt_eval_duration":94228861,"eval_count":20,"eval_duration":346847805}
    chunks: 123 128 123 127 123 126 121 123 122 122 125 125 124 124 122 126 129 120 129 121 290
    gapsMs: 0.3 18.5 20 18.5 18.8 18.6 18.6 18.1 18.8 18.7 19.2 18.7 18.5 17.3 18.5 18.5 18.2 18.2 18.2 18 0.1
    completeAt: 2772
