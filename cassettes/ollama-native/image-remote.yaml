version: 1
provider: ollama-native
about: A remote image is neither fetched nor dropped.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
features: [presets]
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content:
      - type: text
        text: What is this?
      - type: image
        url: http://127.0.0.1:9/cat.png
  expect:
    error: UNSUPPORTED
    requests: 0
