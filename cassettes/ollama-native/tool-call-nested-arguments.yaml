version: 1
provider: ollama-native
about: Arguments named done and error are not the record's own.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Close the task.
    tools:
    - name: update_task
      description: Update task
      parameters:
        type: object
        properties:
          done:
            type: boolean
          error:
            type: string
          task:
            type: object
        required:
        - done
        - error
        - task
  expect:
    text: Closed.
    calls:
    - name: update_task
      arguments:
        done: true
        error: none
        task:
          tags:
          - é
          - |
            "}
          weight: 1.5
      id: call_n0n0n0n0
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"","tool_calls":[{"id":"call_n0n0n0n0","function":{"index":0,"name":"update_task","arguments":{"done":true,"error":"none","task":{"tags":["é","\"}\n"],"weight":1.5}}}}]},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":"Closed."},"done":false}
      {"model":"qwen3:4b","created_at":"2027-01-01T00:00:00Z","message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","total_duration":90000000,"prompt_eval_count":12,"eval_count":5}
    completeAt: 599
