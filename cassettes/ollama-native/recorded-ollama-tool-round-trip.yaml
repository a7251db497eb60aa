version: 1
provider: ollama-native
about: An unstreamed tool call, and the turn that returns its result.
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
    stream: false
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_lt9vtpem
    finish: tool_calls
    usage:
      inputTokens: 179
      outputTokens: 20
- continues: true
  request:
    messages:
    - role: tool
      content:
      - type: tool_result
        id: call_lt9vtpem
        content: Sunny
    maxTokens: 12
  expect:
    text: '{sunny}'
    finish: stop
    usage:
      inputTokens: 212
      outputTokens: 5
exchanges:
- request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:36719
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '414'
    body: '{"model":"smol","stream":false,"messages":[{"role":"user","content":"Repeat exactly: {\"name\": \"get_weather\",
      \"arguments\": {\"city\": \"Paris\"}}"}],"tools":[{"type":"function","function":{"name":"get_weather","description":"Weather
      in a city","parameters":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]}}}],"options":{"num_predict":40,"temperature":0.0}}'
  response:
    headers:
      content-type: application/json; charset=utf-8
      date: Sat, 02 Jan 2027 17:30:46 GMT
      content-length: '400'
    headersAfterMs: 441.8
    body: '{"model":"smol","created_at":"2027-01-02T17:30:46.517421677Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_lt9vtpem","function":{"index":0,"name":"get_weather","arguments":{"city":"Paris"}}}]},"done":true,"done_reason":"stop","total_duration":440361205,"load_duration":38798041,"prompt_eval_count":179,"prompt_eval_duration":19588421,"eval_count":20,"eval_duration":373889556}'
    chunks: '400'
    gapsMs: '0.2'
- step: 1
  request:
    method: POST
    path: /api/chat
    headers:
      host: 127.0.0.1:33341
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      content-length: '650'
    body: '{"model":"smol","stream":false,"messages":[{"role":"user","content":"Repeat exactly: {\"name\": \"get_weather\",
      \"arguments\": {\"city\": \"Paris\"}}"},{"role":"assistant","content":"","tool_calls":[{"id":"call_lt9vtpem","function":{"index":0,"name":"get_weather","arguments":{"city":"Paris"}}}]},{"role":"tool","content":"Sunny","tool_call_id":"call_lt9vtpem","tool_name":"get_weather"}],"tools":[{"type":"function","function":{"name":"get_weather","description":"Weather
      in a city","parameters":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]}}}],"options":{"num_predict":12,"temperature":0.0}}'
  response:
    headers:
      content-type: application/json; charset=utf-8
      date: Sat, 02 Jan 2027 17:30:46 GMT
      content-length: '295'
    headersAfterMs: 307.1
    body: '{"model":"smol","created_at":"2027-01-02T17:30:46.828706397Z","message":{"role":"assistant","content":"{sunny}"},"done":true,"done_reason":"stop","total_duration":305693836,"load_duration":40721999,"prompt_eval_count":212,"prompt_eval_duration":179884969,"eval_count":5,"eval_duration":80761679}'
    chunks: '295'
    gapsMs: '0.2'
