version: 1
provider: openai-chat
about: A streamed answer that ends by itself.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: What is the capital of France? Answer in one short sentence.
    maxTokens: 30
    temperature: 0
  expect:
    text: The capital of France is Paris, a city known for its historical landmarks and cultural significance.
    finish: stop
    usage:
      inputTokens: 22
      outputTokens: 19
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:40939
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '206'
    body: '{"model":"smol","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"What
      is the capital of France? Answer in one short sentence."}],"max_tokens":30,"temperature":0.0}'
  response:
    headers:
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:34:17 GMT
      transfer-encoding: chunked
    headersAfterMs: 156.1
    body: |+
      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"The"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" capital"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" of"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" France"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" is"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" Paris"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":","},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" a"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" city"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" known"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" for"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" its"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" historical"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" landmarks"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" and"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" cultural"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" significance"},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"."},"finish_reason":null}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"stop"}]}

      data: {"id":"chatcmpl-139","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":22,"completion_tokens":19,"total_tokens":41}}

      data: [DONE]

    chunks: 221 226 221 225 221 224 219 220 223 224 222 222 229 228 222 227 231 219 448
    gapsMs: 0.2 14.9 17.2 17.4 17.1 17.5 17.5 18.2 17.1 18 17.3 17.3 17.3 17.2 18.2 17.2 17.3 17 17.3
    completeAt: 4242
