version: 1
provider: ollama-native
about: The installed models.
provenance:
  kind: recorded
  source: Ollama 0.24.0, SmolLM2-135M-Instruct
  date: '2027-01-02'
steps:
- op: listModels
  expect:
    models:
    - smol:latest
exchanges:
- request:
    method: GET
    path: /api/tags
    headers:
      host: 127.0.0.1:37119
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
  response:
    headers:
      content-type: application/json; charset=utf-8
      date: Sat, 02 Jan 2027 17:30:47 GMT
      content-length: '332'
    headersAfterMs: 1.3
    body: '{"models":[{"name":"smol:latest","model":"smol:latest","modified_at":"2027-01-02T17:17:40.226544Z","size":271083525,"digest":"f29e47b91892a1baa0abe435ec460eb478c5dd850595a869721b1455d2df8019","details":{"parent_model":"","format":"gguf","family":"llama","families":["llama"],"parameter_size":"134.52M","quantization_level":"F16"}}]}'
    chunks: '332'
    gapsMs: '0.1'
