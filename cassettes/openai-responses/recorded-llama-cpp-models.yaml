version: 1
provider: openai-responses
about: The model list.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- op: listModels
  expect:
    models:
    - smol
exchanges:
- request:
    method: GET
    path: /v1/models
    headers:
      host: 127.0.0.1:42577
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      authorization: REDACTED
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: application/json; charset=utf-8
      server: llama.cpp
      content-length: '541'
      access-control-allow-origin: ''
    headersAfterMs: 2.7
    body: |-
      {"models":[{"name":"smol","model":"smol","modified_at":"","size":"","digest":"","type":"model","description":"","tags":[""],"capabilities":["completion"],"parameters":"","details":{"parent_model":"","format":"gguf","family":"","families":[""],"parameter_size":"","quantization_level":""}}],"object":"list","data":[{"id":"smol","aliases":["smol"],"tags":[],"object":"model","created":1798912238,"owned_by":"llamacpp","meta":{"vocab_type":2,"n_vocab":49152,"n_ctx":4096,"n_ctx_train":8192,"n_embd":576,"n_params":134515008,"size":143025408}}]}
    chunks: '541'
    gapsMs: '0.1'
