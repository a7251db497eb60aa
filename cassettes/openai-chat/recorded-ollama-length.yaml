version: 1
provider: openai-chat
about: A streamed answer that reaches its limit.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Tell a long story.
    maxTokens: 8
    temperature: 0
  expect:
    text: Once upon a time, there was a
    finish: length
    usage:
      inputTokens: 14
      outputTokens: 8
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:36947
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '163'
    body: '{"model":"smol","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Tell
      a long story."}],"max_tokens":8,"temperature":0.0}'
  response:
    headers:
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:34:17 GMT
      transfer-encoding: chunked
    headersAfterMs: 109.8
    body: |+
      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"Once"},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" upon"},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" a"},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" time"},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":","},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" there"},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" was"},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":" a"},"finish_reason":null}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"length"}]}

      data: {"id":"chatcmpl-80","object":"chat.completion.chunk","created":1798911257,"model":"smol","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":14,"completion_tokens":8,"total_tokens":22}}

      data: [DONE]

    chunks: 221 222 219 222 218 223 221 219 447
    gapsMs: 0.3 13.9 16.8 17 17.1 16.8 17.5 17.1 0.3
    completeAt: 1984
