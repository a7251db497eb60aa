version: 1
provider: openai-responses
about: A streamed answer.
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
      host: 127.0.0.1:39197
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '215'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Repeat exactly: The sky is blue."}],"stream":true,"store":false,"max_output_tokens":40,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:50:33 GMT
      transfer-encoding: chunked
    headersAfterMs: 220.5
    body: |+
      event: response.created
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912233,"error":null,"frequency_penalty":0,"id":"resp_699364","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":0,"type":"response.created"}

      event: response.in_progress
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912233,"error":null,"frequency_penalty":0,"id":"resp_699364","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":1,"type":"response.in_progress"}

      event: response.output_item.added
      data: {"item":{"content":[],"id":"msg_438168","role":"assistant","status":"in_progress","type":"message"},"output_index":0,"sequence_number":2,"type":"response.output_item.added"}

      event: response.content_part.added
      data: {"content_index":0,"item_id":"msg_438168","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"","type":"output_text"},"sequence_number":3,"type":"response.content_part.added"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":"The","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":4,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" sky","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":5,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" is","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":6,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" a","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":7,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" deep","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":8,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" shade","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":9,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" of","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":10,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" blue","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":11,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":",","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":12,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" and","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":13,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" it","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":14,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":"'s","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":15,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" the","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":16,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" most","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":17,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" beautiful","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":18,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" sight","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":19,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" in","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":20,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" the","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":21,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" world","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":22,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":".","item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":23,"type":"response.output_text.delta"}

      event: response.output_text.done
      data: {"content_index":0,"item_id":"msg_438168","logprobs":[],"output_index":0,"sequence_number":24,"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"response.output_text.done"}

      event: response.content_part.done
      data: {"content_index":0,"item_id":"msg_438168","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"output_text"},"sequence_number":25,"type":"response.content_part.done"}

      event: response.output_item.done
      data: {"item":{"content":[{"annotations":[],"logprobs":[],"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"output_text"}],"id":"msg_438168","role":"assistant","status":"completed","type":"message"},"output_index":0,"sequence_number":26,"type":"response.output_item.done"}

      event: response.completed
      data: {"response":{"background":false,"completed_at":1798912234,"created_at":1798912234,"error":null,"frequency_penalty":0,"id":"resp_699364","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[{"content":[{"annotations":[],"logprobs":[],"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"output_text"}],"id":"msg_438168","role":"assistant","status":"completed","type":"message"}],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"completed","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":{"input_tokens":17,"input_tokens_details":{"cached_tokens":0},"output_tokens":21,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":38}},"sequence_number":27,"type":"response.completed"}

    chunks: 711 719 215 230 185 186 185 184 187 188 186 188 184 187 186 185 187 188 193 189 186 187 189 184 260 309 355 1094
    gapsMs: 0.3 0.1 0.1 0.1 0.1 49 38.2 54 39.4 44.3 49.5 47.9 54.2 40.2 44.8 44.5 46.2 56.2 50.7 51.1 46.3 28.2 45.6 42.6
      44.1 0.1 0 0
    completeAt: 7625
