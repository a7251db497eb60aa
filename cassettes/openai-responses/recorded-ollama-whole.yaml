version: 1
provider: openai-responses
about: An unstreamed answer.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
steps:
- request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: The sky is blue.'
    maxTokens: 40
    temperature: 0
    stream: false
  expect:
    text: The sky is a deep shade of blue, and it's the most beautiful sight in the world.
    finish: stop
    usage:
      inputTokens: 17
      outputTokens: 21
      cachedInputTokens: 0
      reasoningTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:40339
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '216'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Repeat exactly: The sky is blue."}],"stream":false,"store":false,"max_output_tokens":40,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      content-type: application/json
      date: Sat, 02 Jan 2027 17:50:35 GMT
      content-length: '999'
    headersAfterMs: 744.7
    body: |
      {"id":"resp_403420","object":"response","created_at":1798912235,"completed_at":1798912235,"status":"completed","incomplete_details":null,"model":"smol","previous_response_id":null,"instructions":null,"output":[{"id":"msg_286757","type":"message","status":"completed","role":"assistant","content":[{"type":"output_text","text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","annotations":[],"logprobs":[]}]}],"error":null,"tools":[],"tool_choice":"auto","truncation":"disabled","parallel_tool_calls":true,"text":{"format":{"type":"text"}},"top_p":1,"presence_penalty":0,"frequency_penalty":0,"top_logprobs":0,"temperature":0,"reasoning":null,"usage":{"input_tokens":17,"output_tokens":21,"total_tokens":38,"input_tokens_details":{"cached_tokens":0},"output_tokens_details":{"reasoning_tokens":0}},"max_output_tokens":40,"max_tool_calls":null,"store":false,"background":false,"service_tier":"default","metadata":{},"safety_identifier":null,"prompt_cache_key":null}
    chunks: '999'
    gapsMs: '0.2'
