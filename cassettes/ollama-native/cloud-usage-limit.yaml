version: 1
provider: ollama-native
about: A 429 for a used-up allowance is no rate limit, and its message names the account.
provenance:
  kind: authored
  source: users' reports of Ollama Cloud's errors
level: recommended
config:
  baseUrl: https://ollama.com
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Hello?
  expect:
    error: QUOTA_EXCEEDED
    retryable: false
    params:
      detail: null
exchanges:
- request:
    method: POST
    path: /api/chat
  response:
    status: 429
    headers:
      content-type: application/json; charset=utf-8
    body: '{"error":"you (example-account) have reached your weekly usage limit, upgrade for higher limits"}'
