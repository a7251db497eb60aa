version: 1
provider: ollama-native
about: Reads end inside UTF-8 characters, and Unicode line separators end no record.
provenance:
  kind: authored
  source: Ollama's API reference
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Greet the world.
  expect:
    text: "Grüße, 世界 \U0001F30D a\Lb\Pc\Nd\n"
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    headers:
      content-type: application/x-ndjson
    body: "{\"model\":\"qwen3:4b\",\"created_at\":\"2027-01-01T00:00:00Z\",\"message\":{\"role\":\"assistant\",\"content\"\
      :\"Grüße, \"},\"done\":false}\n{\"model\":\"qwen3:4b\",\"created_at\":\"2027-01-01T00:00:00Z\",\"message\":{\"role\"\
      :\"assistant\",\"content\":\"世界 \U0001F30D\"},\"done\":false}\n{\"model\":\"qwen3:4b\",\"created_at\":\"2027-01-01T00:00:00Z\"\
      ,\"message\":{\"role\":\"assistant\",\"content\":\" a\Lb\Pc\Nd\\n\"},\"done\":false}\n{\"model\":\"qwen3:4b\",\"created_at\"\
      :\"2027-01-01T00:00:00Z\",\"message\":{\"role\":\"assistant\",\"content\":\"\"},\"done\":true,\"done_reason\":\"stop\"\
      ,\"total_duration\":90000000,\"prompt_eval_count\":12,\"eval_count\":5}\n"
    chunks: 100 122 6 2 345
    gapsMs: 0 3 3 3 3
    completeAt: 574
