version: 1
provider: openai-chat
about: A streamed tool call.
provenance:
  kind: recorded
  source: Ollama 0.24.0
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
  expect:
    text: ''
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_6ozuor1k
    finish: tool_calls
    usage:
      inputTokens: 179
      outputTokens: 20
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
    headers:
      host: 127.0.0.1:42107
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '440'
    body: '{"model":"smol","stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Repeat
      exactly: {\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}"}],"tools":[{"type":"function","function":{"name":"get_weather","parameters":{"type":"object","properties":{"city":{"type":"string","enum":["Paris","Rome"]}},"required":["city"]},"description":"Weather
      in a city"}}],"max_tokens":60,"temperature":0.0}'
  response:
    headers:
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:34:19 GMT
      transfer-encoding: chunked
    headersAfterMs: 1239.3
    body: |+
      data: {"id":"chatcmpl-314","object":"chat.completion.chunk","created":1798911259,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":"","tool_calls":[{"id":"call_6ozuor1k","index":0,"type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Paris\"}"}}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-314","object":"chat.completion.chunk","created":1798911259,"model":"smol","system_fingerprint":"fp_ollama","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":"tool_calls"}]}

      data: {"id":"chatcmpl-314","object":"chat.completion.chunk","created":1798911259,"model":"smol","system_fingerprint":"fp_ollama","choices":[],"usage":{"prompt_tokens":179,"completion_tokens":20,"total_tokens":199}}

      data: [DONE]

    chunks: 353 456
    gapsMs: 0.2 18.2
    completeAt: 577
