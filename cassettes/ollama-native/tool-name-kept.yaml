version: 1
provider: ollama-native
about: Ollama puts no rule on names, so one with a dot goes up and comes back as it is.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
features:
- presets
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    tools:
    - name: maps.find
      description: Does it.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: maps.find
      arguments:
        city: Oslo
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      tools:
      - function:
          name: maps.find
  response:
    headers:
      content-type: application/x-ndjson
    body: |
      {"message":{"role":"assistant","content":"","tool_calls":[{"function":{"name":"maps.find","arguments":{"city":"Oslo"}}}]},"done":false}
      {"message":{"role":"assistant","content":""},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
    completeAt: 251
