version: 1
provider: ollama-native
about: Ollama Cloud would answer 200 and ignore format, so the request is refused.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
features: [presets]
config:
  baseUrl: https://ollama.com
steps:
- request:
    model: qwen3:4b
    messages:
    - role: user
      content: Ann is 30.
    responseFormat:
      type: json_schema
      schema:
        type: object
        properties:
          age:
            type: integer
        required:
        - age
  expect:
    error: UNSUPPORTED
    requests: 0
