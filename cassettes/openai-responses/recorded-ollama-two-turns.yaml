version: 1
provider: openai-responses
about: The first answer returns in the second request.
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
- continues: true
  request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: The grass is green.'
    maxTokens: 40
    temperature: 0
  expect:
    text: The grass is lush and green, and it' s always warm and sunny.
    finish: stop
    usage:
      inputTokens: 57
      outputTokens: 17
      cachedInputTokens: 0
      reasoningTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:44573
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
      date: Sat, 02 Jan 2027 17:50:38 GMT
      transfer-encoding: chunked
    headersAfterMs: 293.8
    body: |+
      event: response.created
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912238,"error":null,"frequency_penalty":0,"id":"resp_368481","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":0,"type":"response.created"}

      event: response.in_progress
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912238,"error":null,"frequency_penalty":0,"id":"resp_368481","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":1,"type":"response.in_progress"}

      event: response.output_item.added
      data: {"item":{"content":[],"id":"msg_321860","role":"assistant","status":"in_progress","type":"message"},"output_index":0,"sequence_number":2,"type":"response.output_item.added"}

      event: response.content_part.added
      data: {"content_index":0,"item_id":"msg_321860","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"","type":"output_text"},"sequence_number":3,"type":"response.content_part.added"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":"The","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":4,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" sky","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":5,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" is","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":6,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" a","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":7,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" deep","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":8,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" shade","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":9,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" of","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":10,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" blue","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":11,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":",","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":12,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" and","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":13,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" it","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":14,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":"'s","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":15,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" the","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":16,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" most","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":17,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" beautiful","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":18,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" sight","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":19,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" in","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":20,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" the","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":21,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" world","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":22,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":".","item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":23,"type":"response.output_text.delta"}

      event: response.output_text.done
      data: {"content_index":0,"item_id":"msg_321860","logprobs":[],"output_index":0,"sequence_number":24,"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"response.output_text.done"}

      event: response.content_part.done
      data: {"content_index":0,"item_id":"msg_321860","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"output_text"},"sequence_number":25,"type":"response.content_part.done"}

      event: response.output_item.done
      data: {"item":{"content":[{"annotations":[],"logprobs":[],"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"output_text"}],"id":"msg_321860","role":"assistant","status":"completed","type":"message"},"output_index":0,"sequence_number":26,"type":"response.output_item.done"}

      event: response.completed
      data: {"response":{"background":false,"completed_at":1798912238,"created_at":1798912238,"error":null,"frequency_penalty":0,"id":"resp_368481","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[{"content":[{"annotations":[],"logprobs":[],"text":"The sky is a deep shade of blue, and it's the most beautiful sight in the world.","type":"output_text"}],"id":"msg_321860","role":"assistant","status":"completed","type":"message"}],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"completed","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":{"input_tokens":17,"input_tokens_details":{"cached_tokens":0},"output_tokens":21,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":38}},"sequence_number":27,"type":"response.completed"}

    chunks: 711 719 215 230 185 186 185 184 187 188 186 188 184 187 186 185 187 188 193 189 186 187 189 184 260 309 355 1094
    gapsMs: 0.1 0.1 0 0 0.1 11.2 17.1 23.3 22.5 21.2 21.1 20.1 19.7 19 18.9 21.1 17 19 24.1 14.3 19.1 19.4 22.9 17.7 19.5
      0.1 0.1 0
    completeAt: 7625
- step: 1
  request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:42001
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '427'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Repeat exactly: The sky is blue."},{"type":"message","role":"assistant","content":"The sky is a deep shade of blue, and it's the most beautiful sight in the world."},{"type":"message","role":"user","content":"Repeat exactly: The grass is green."}],"stream":true,"store":false,"max_output_tokens":40,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      cache-control: no-cache
      connection: keep-alive
      content-type: text/event-stream
      date: Sat, 02 Jan 2027 17:50:38 GMT
      transfer-encoding: chunked
    headersAfterMs: 210.5
    body: |+
      event: response.created
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912238,"error":null,"frequency_penalty":0,"id":"resp_71976","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":0,"type":"response.created"}

      event: response.in_progress
      data: {"response":{"background":false,"completed_at":null,"created_at":1798912238,"error":null,"frequency_penalty":0,"id":"resp_71976","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"in_progress","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":null},"sequence_number":1,"type":"response.in_progress"}

      event: response.output_item.added
      data: {"item":{"content":[],"id":"msg_95569","role":"assistant","status":"in_progress","type":"message"},"output_index":0,"sequence_number":2,"type":"response.output_item.added"}

      event: response.content_part.added
      data: {"content_index":0,"item_id":"msg_95569","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"","type":"output_text"},"sequence_number":3,"type":"response.content_part.added"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":"The","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":4,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" grass","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":5,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" is","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":6,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" lush","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":7,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" and","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":8,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" green","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":9,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":",","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":10,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" and","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":11,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" it","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":12,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":"'","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":13,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" s","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":14,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" always","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":15,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" warm","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":16,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" and","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":17,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":" sunny","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":18,"type":"response.output_text.delta"}

      event: response.output_text.delta
      data: {"content_index":0,"delta":".","item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":19,"type":"response.output_text.delta"}

      event: response.output_text.done
      data: {"content_index":0,"item_id":"msg_95569","logprobs":[],"output_index":0,"sequence_number":20,"text":"The grass is lush and green, and it' s always warm and sunny.","type":"response.output_text.done"}

      event: response.content_part.done
      data: {"content_index":0,"item_id":"msg_95569","output_index":0,"part":{"annotations":[],"logprobs":[],"text":"The grass is lush and green, and it' s always warm and sunny.","type":"output_text"},"sequence_number":21,"type":"response.content_part.done"}

      event: response.output_item.done
      data: {"item":{"content":[{"annotations":[],"logprobs":[],"text":"The grass is lush and green, and it' s always warm and sunny.","type":"output_text"}],"id":"msg_95569","role":"assistant","status":"completed","type":"message"},"output_index":0,"sequence_number":22,"type":"response.output_item.done"}

      event: response.completed
      data: {"response":{"background":false,"completed_at":1798912238,"created_at":1798912238,"error":null,"frequency_penalty":0,"id":"resp_71976","incomplete_details":null,"instructions":null,"max_output_tokens":40,"max_tool_calls":null,"metadata":{},"model":"smol","object":"response","output":[{"content":[{"annotations":[],"logprobs":[],"text":"The grass is lush and green, and it' s always warm and sunny.","type":"output_text"}],"id":"msg_95569","role":"assistant","status":"completed","type":"message"}],"parallel_tool_calls":true,"presence_penalty":0,"previous_response_id":null,"prompt_cache_key":null,"reasoning":null,"safety_identifier":null,"service_tier":"default","status":"completed","store":false,"temperature":0,"text":{"format":{"type":"text"}},"tool_choice":"auto","tools":[],"top_logprobs":0,"top_p":1,"truncation":"disabled","usage":{"input_tokens":57,"input_tokens_details":{"cached_tokens":0},"output_tokens":17,"output_tokens_details":{"reasoning_tokens":0},"total_tokens":74}},"sequence_number":23,"type":"response.completed"}

    chunks: 710 718 214 229 184 187 184 186 185 187 183 186 185 183 184 189 187 186 188 183 240 289 335 1073
    gapsMs: 0.2 0.1 0 0 0.1 17.6 19.1 19.7 23.7 15.3 20.9 19.4 24.3 23.3 22.3 21.9 21.6 23.2 20.1 22.3 21.7 0.1 0.1 0.1
    completeAt: 6773
