version: 2
provenance:
  kind: authored
  source: the local fake in record.py, through ocx's recorder
exchanges:
- request:
    method: POST
    origin: https://api.openai.test
    path: /v1/chat/completions
    headers:
      host: api.openai.test
      accept-encoding: gzip, deflate, br
      connection: keep-alive
      authorization: Bearer REDACTED
      accept: application/json
      content-type: application/json
      user-agent: OpenAI/Python 3.77.0
      x-stainless-lang: python
      x-stainless-package-version: 3.77.0
      x-stainless-os: Linux
      x-stainless-arch: x64
      x-stainless-runtime: CPython
      x-stainless-runtime-version: 3.11.7
      x-stainless-async: 'false'
      x-stainless-helper-method: chat.completions.stream
      x-stainless-retry-count: '0'
      x-stainless-read-timeout: '600'
      content-length: '320'
    body: |-
      {"model":"gpt-test","stream":true,"messages":[{"role":"user","content":"Delete the logs that are more than 30 days old."}],"tools":[{"type":"function","function":{"name":"delete_files","parameters":{"type":"object","properties":{"folder":{"type":"string"},"older_than_days":{"type":"integer"}},"required":["folder"]}}}]}
  response:
    headers:
      content-type: text/event-stream
      transfer-encoding: chunked
    headersAfterMs: 9.4
    body: |+
      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_f7446f6a34804adc9ea8e616","type":"function","function":{"name":"delete_files","arguments":""}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"{\"fo"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"lder"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\": \""}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"logs"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\", \""}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"olde"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"r_th"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"an_d"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"ays\""}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":": 30"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-abedb3e0ee194bfd8e26d8c2","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

      data: [DONE]

    chunks: 210 310 238 237 239 237 239 237 237 237 238 237 234 187 14
    gapsMs: 0.1 0.1 0 0 0 0 0 0 0 0 0 0 0 0 0
- request:
    method: POST
    origin: https://api.openai.test
    path: /v1/chat/completions
    headers:
      host: api.openai.test
      accept-encoding: gzip, deflate, br
      connection: keep-alive
      authorization: Bearer REDACTED
      accept: application/json
      content-type: application/json
      user-agent: OpenAI/Python 3.77.0
      x-stainless-lang: python
      x-stainless-package-version: 3.77.0
      x-stainless-os: Linux
      x-stainless-arch: x64
      x-stainless-runtime: CPython
      x-stainless-runtime-version: 3.11.7
      x-stainless-async: 'false'
      x-stainless-helper-method: chat.completions.stream
      x-stainless-retry-count: '0'
      x-stainless-read-timeout: '600'
      content-length: '732'
    body: |-
      {"model":"gpt-test","stream":true,"messages":[{"role":"user","content":"Delete the logs that are more than 30 days old."},{"content":"","refusal":null,"role":"assistant","annotations":null,"audio":null,"function_call":null,"tool_calls":[{"id":"call_f7446f6a34804adc9ea8e616","function":{"arguments":"{\"folder\": \"logs\", \"older_than_days\": 30}","name":"delete_files","parsed_arguments":null},"type":"function","index":0}],"parsed":null},{"role":"tool","tool_call_id":"call_f7446f6a34804adc9ea8e616","content":"Deleted 12 files."}],"tools":[{"type":"function","function":{"name":"delete_files","parameters":{"type":"object","properties":{"folder":{"type":"string"},"older_than_days":{"type":"integer"}},"required":["folder"]}}}]}
  response:
    headers:
      content-type: text/event-stream
      transfer-encoding: chunked
    headersAfterMs: 2.0
    body: |+
      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"content":"I deleted"},"finish_reason":null}]}

      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"content":" 12 files"},"finish_reason":null}]}

      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"content":" from logs,"},"finish_reason":null}]}

      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"content":" and kept all"},"finish_reason":null}]}

      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"content":" that are newer"},"finish_reason":null}]}

      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{"content":" than 30 days."},"finish_reason":null}]}

      data: {"id":"chatcmpl-7e8cb9f388c348d48c783f0d","object":"chat.completion.chunk","created":1800000000,"model":"gpt-test","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    chunks: 210 200 200 202 204 206 205 181 14
    gapsMs: 0.1 0 0 0 0 0 0 0 0
