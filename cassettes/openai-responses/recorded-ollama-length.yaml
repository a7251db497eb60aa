version: 1
provider: openai-responses
about: A streamed answer that meets the output limit, which only its token count shows.
provenance:
  kind: recorded
  source: Ollama 0.24.0
  date: '2027-01-02'
level: recommended
steps:
- request:
    model: smol
    messages:
    - role: user
      content: Tell a long story.
    maxTokens: 16
    temperature: 0
  expect:
    text: Once upon a time, there was a young girl named Lily who lived in a
    finish: length
    usage:
      inputTokens: 14
      outputTokens: 16
      cachedInputTokens: 0
      reasoningTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:46337
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '201'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Tell a long story."}],"stream":true,"store":false,"max_output_tokens":16,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:50:35 GMT
      transfer-encoding: chunked
    headersAfterMs: 233.9
    body: |+
      event: response.created
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912235,"error":null,"frequency_penalty":0,"id":"resp_394755","incomplete_details":null,"instructions":null,"max_output_tokens":16,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":0,"type":"response.created"}

      event: response.in_progress
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912235,"error":null,"frequency_penalty":0,"id":"resp_394755","incomplete_details":null,"instructions":null,"max_output_tokens":16,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":1,"type":"response.in_progress"}

      event: response.output_item.added
      data: {"item":{"content":[],"id":"msg_291781","role":"assistant","status":"in_progress","type":"message"},"output_index":0,"sequence_number":2,"type":"response.output_item.added"}

      event: response.content_part.added
      data: {"content_index":0,"item_id":"msg_291781","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"","type":"output_text"},"sequence_number":3,"type":"response.content_part.added"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":"Once","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":4,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" upon","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":5,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" a","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":6,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" time","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":7,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":",","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":8,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" there","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":9,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" was","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":10,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" a","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":11,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" young","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":12,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" girl","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":13,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" named","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":14,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" Lily","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":15,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" who","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":16,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" lived","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":17,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" in","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":18,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" a","item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":19,"type":"response.output_text.delta"}

      event: response.output_text.done
      data: {"content_index":0,"item_id":"msg_291781","logprobs":[],"output_index":0,"sequence_number":20,"text":"Once upon a time, there was a young girl named Lily who lived in a","type":"response.output_text.done"}

      event: response.content_part.done
      data: {"content_index":0,"item_id":"msg_291781","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"Once upon a time, there was a young girl named Lily who lived in a","type":"output_text"},"sequence_number":21,"type":"response.content_part.done"}

      event: response.output_item.done
      data: {"item":{"content":[{"annotations":[],"logprobs":[],"text":"Once upon a time, there was a young girl named Lily who lived in a","type":"output_text"}],"id":"msg_291781","role":"assistant","status":"completed","type":"message"},"output_index":0,"sequence_number":22,"type":"response.output_item.done"}

      event: response.completed
      data: {"response":{"background":false,"completed_at":1798912235,"created_at":1798912235,"error":null,"frequency_penalty":0,"id":"resp_394755","incomplete_details":null,"instructions":null,"max_output_tokens":16,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[{"content":[{"annotations":[],"logprobs":[],"text":"Once upon a time, there was a young girl named Lily who lived in a","type":"output_text"}],"id":"msg_291781","role":"assistant","status":"completed","type":"message"}],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"completed","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":{"input_tokens":14,"input_tokens_details":{"cached_tokens":0},"output_tokens":16,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":30}},"sequence_number":23,"type":"response.completed"}

    chunks: 711 719 215 230 186 187 184 187 183 188 187 185 189 188 189 188 187 189 186 185 246 295 341 1080
    gapsMs: 0.2 0.1 0 0 0 17.7 21.5 24 16.3 43.4 32.6 43.4 21.3 19.6 19.6 43.7 36 36.2 36.4 44.1 0.1 0 0 0
    completeAt: 6823
