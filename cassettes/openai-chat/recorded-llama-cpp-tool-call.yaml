version: 1
provider: openai-chat
about: A streamed tool call.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: {"name": "get_weather", "arguments": {"city": "Paris"}}'
    maxTokens: 60
    temperature: 0
    tools:
    - name: get_weather
      description: Weather in a city
      parameters:
        type: object
        properties:
          city:
            type: string
            enum:
            - Paris
            - Rome
        required:
        - city
    toolChoice: required
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: cVQ0KTHdZPV69nvsO8UlzLpryMzq0P5y
    finish: tool_calls
    usage:
      inputTokens: 175
      outputTokens: 34
      cachedInputTokens: 95
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:40719
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '465'
    body: '{"model":"smol","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Repeat
      exactly: {\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}"}],"tools":[{"type":"function","function":{"name":"get_weather","parameters":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]},"description":"Weather
      in a city"}}],"tool_choice":"required","max_tokens":60,"temperature":0.0}'
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 326.4
    body: |+
      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"role":"assistant","content":null}}],"created":1798911260,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"id":"cVQ0KTHdZPV69nvsO8UlzLpryMzq0P5y","type":"function","function":{"name":"get_weather","arguments":"{"}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"city"}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\":"}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":" \""}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"Paris"}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\""}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":null,"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"}"}}]}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[{"finish_reason":"tool_calls","index":0,"delta":{}}],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk"}

      data: {"choices":[],"created":1798911261,"id":"chatcmpl-oUn91G0QdWeLCsZbe7YCUikW7DNbE3lM","model":"smol","system_fingerprint":"b1-3c585b3","object":"chat.completion.chunk","usage":{"completion_tokens":34,"prompt_tokens":175,"total_tokens":209,"prompt_tokens_details":{"cached_tokens":95}},"timings":{"cache_n":95,"prompt_n":80,"prompt_ms":318.38,"prompt_per_token_ms":3.97975,"prompt_per_second":251.27206482819273,"predicted_n":34,"predicted_ms":1091.136,"predicted_per_token_ms":32.09223529411764,"predicted_per_second":31.16018534811426}}

      data: [DONE]

    chunks: 250 351 273 275 274 274 276 273 272 768 14
    gapsMs: 0.2 460.1 198.9 32.5 33.1 33 32.8 33.1 33.5 233.8 0.1
    completeAt: 2741
