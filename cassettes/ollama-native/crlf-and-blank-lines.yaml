version: 1
provider: ollama-native
about: A relay has changed the line ends and added blank lines.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Are you there?
  expect:
    text: Yes.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: "\r\n{\"model\":\"qwen3:4b\",\"created_at\":\"2027-01-01T00:00:00Z\",\"message\":{\"role\":\"assistant\",\"content\"\
      :\"Yes\"},\"done\":false}\r\n\r\n\r\n{\"model\":\"qwen3:4b\",\"created_at\":\"2027-01-01T00:00:00Z\",\"message\":{\"\
      role\":\"assistant\",\"content\":\".\"},\"done\":false}\r\n{\"model\":\"qwen3:4b\",\"created_at\":\"2027-01-01T00:00:00Z\"\
      ,\"message\":{\"role\":\"assistant\",\"content\":\"\"},\"done\":true,\"done_reason\":\"stop\",\"total_duration\":90000000,\"\
      prompt_eval_count\":12,\"eval_count\":5}\r\n"
    completeAt: 437
