version: 1
provider: ollama-native
about: A tool with no parameters gets an empty object, whether the wire says {} or null.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: The time, twice.
    tools:
    - name: get_time
      description: Get time
      parameters:
        type: object
        properties: {}
        required: []
  expect:
    calls:
    - name: get_time
      arguments: {}
      id: call_t1t1t1t1
    - name: get_time
      arguments: {}
      id: call_t2t2t2t2
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_t1t1t1t1","function":{"index":0,"name":"get_time","arguments":{}}},{"id":"call_t2t2t2t2","function":{"index":1,"name":"get_time","arguments":null}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 486
