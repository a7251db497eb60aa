version: 1
provider: ollama-native
about: Output held to a JSON schema.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Name a city.
    temperature: 0
    maxTokens: 20
    responseFormat:
      type: json_schema
      schema:
        type: object
        properties:
          city:
            type: string
            enum:
            - Paris
            - Rome
        required:
        - city
  expect:
    text: |-
      {
        "city": "Paris"
      }
    finish: stop
    usage:
      inputTokens: 13
      outputTokens: 11
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:41571
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '242'
    body: '{"model":"smol","stream":true,"messages":[{"role":"user","content":"Name a city."}],"format":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]},"options":{"num_predict":20,"temperature":0.0}}'
  response:
    headers:
      content-type: application/x-ndjson
      date: Sat, 02 Jan 2027 17:30:46 GMT
      transfer-encoding: chunked
    headersAfterMs: 118.3
    body: |
      {"model":"smol","created_at":"2027-01-02T17:30:46.957277164Z","message":{"role":"assistant","content":"{"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:46.982140196Z","message":{"role":"assistant","content":"\n "},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.005591239Z","message":{"role":"assistant","content":" \""},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.028872214Z","message":{"role":"assistant","content":"city"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.051619087Z","message":{"role":"assistant","content":"\":"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.075615263Z","message":{"role":"assistant","content":" \""},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.09826238Z","message":{"role":"assistant","content":"Paris"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.121048397Z","message":{"role":"assistant","content":"\""},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.144242739Z","message":{"role":"assistant","content":"\n"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.167949102Z","message":{"role":"assistant","content":"}"},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:47.191516854Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":351041409,"load_duration":42108068,"prompt_eval_count":13,"prompt_eval_duration":63472319,"eval_count":11,"eval_duration":180125750}
    chunks: 121 123 123 124 123 123 124 122 122 121 289
    gapsMs: 0.2 24.5 23.5 23.1 22.8 24.6 22 22.8 23.3 23.6 23.6
    completeAt: 1514
