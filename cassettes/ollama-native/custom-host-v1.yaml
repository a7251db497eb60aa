version: 1
provider: ollama-native
about: An unknown host's /v1 is not rewritten to Ollama's API.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
features: [presets]
config:
  baseUrl: https://gpu.example/v1
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Remote?
  expect:
    error: CONFIG_INVALID
    requests: 0
