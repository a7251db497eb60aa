version: 1
provider: ollama-native
about: Video is refused, not sent as an image.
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
        url: data:video/mp4;base64,AAAAGGZ0eXBtcDQy
  expect:
    error: UNSUPPORTED
    requests: 0
