version: 1
provider: ollama-native
about: A JSON schema is sent as format itself.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Ann is 30.
    responseFormat:
      type: json_schema
      name: person
      schema:
        type: object
        properties:
          age:
            type: integer
        required:
        - age
  expect:
    text: '{"age":30}'
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      format:
        type: object
        properties:
          age:
            type: integer
        required:
        - age
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"{\"age\""},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":":30}"},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 437
