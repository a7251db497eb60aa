version: 1
provider: ollama-native
about: A streamed tool call.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: {"name": "get_weather", "arguments": {"city": "Paris"}}'
    temperature: 0
    maxTokens: 40
    tools:
    - name: get_weather
      description: Weather in a city
      parameters:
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
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_8g5dg1ur
    finish: tool_calls
    usage:
      inputTokens: 179
      outputTokens: 20
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:42309
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '413'
    body: '{"model":"smol","stream":true,"messages":[{"role":"user","content":"Repeat exactly: {\"name\": \"get_weather\",
      \"arguments\": {\"city\": \"Paris\"}}"}],"tools":[{"type":"function","function":{"name":"get_weather","description":"Weather
      in a city","parameters":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]}}}],"options":{"num_predict":40,"temperature":0.0}}'
  response:
    headers:
      content-type: application/x-ndjson
      date: Sat, 02 Jan 2027 17:30:46 GMT
      transfer-encoding: chunked
    headersAfterMs: 1290.2
    body: |
      {"model":"smol","created_at":"2027-01-02T17:30:46.047447513Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_8g5dg1ur","function":{"index":0,"name":"get_weather","arguments":{"city":"Paris"}}}]},"done":false}
      {"model":"smol","created_at":"2027-01-02T17:30:46.067793464Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":1309203089,"load_duration":43998483,"prompt_eval_count":179,"prompt_eval_duration":869008036,"eval_count":20,"eval_duration":387719265}
    chunks: 231 292
    gapsMs: 0.2 19.8
    completeAt: 522
