version: 1
provider: openai-responses
about: The first answer returns in the second request.
provenance:
  kind: recorded
  source: llama.cpp b1-3c585b3
  date: '2027-01-02'
level: recommended
steps:
- request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: The sky is blue.'
    maxTokens: 40
    temperature: 0
  expect:
    text: 'Repeat exactly: The sky is blue.'
    finish: stop
    usage:
      inputTokens: 17
      outputTokens: 9
      cachedInputTokens: 16
- continues: true
  request:
    model: smol
    messages:
    - role: user
      content: 'Repeat exactly: The grass is green.'
    maxTokens: 40
    temperature: 0
  expect:
    text: 'Repeat exactly: The grass is green.'
    finish: stop
    usage:
      inputTokens: 44
      outputTokens: 9
      cachedInputTokens: 25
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
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 59.2
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_XAkUNrUOPA3tMoQY8zPFLptEupsLEwxl","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_XAkUNrUOPA3tMoQY8zPFLptEupsLEwxl","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","role":"assistant","status":"in_progress","type":"message"}}

      event: response.content_part.added
      data: {"type":"response.content_part.added","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","part":{"type":"output_text","text":""}}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":"Repeat"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":" exactly"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":":"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":" The"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":" sky"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":" is"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":" blue"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","delta":"."}

      event: response.output_text.done
      data: {"type":"response.output_text.done","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","text":"Repeat exactly: The sky is blue."}

      event: response.content_part.done
      data: {"type":"response.content_part.done","item_id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The sky is blue."}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The sky is blue."}],"role":"assistant"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_XAkUNrUOPA3tMoQY8zPFLptEupsLEwxl","object":"response","created_at":1798912237,"status":"completed","model":"smol","output":[{"type":"message","status":"completed","id":"msg_zHGqkOwihoBG5TDgdEE4PscRCvaaDpiz","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The sky is blue."}],"role":"assistant"}],"usage":{"input_tokens":17,"output_tokens":9,"total_tokens":26,"input_tokens_details":{"cached_tokens":16}}}}

    chunks: 847 147 140 143 143 142 144 140 1225
    gapsMs: 0.2 62.4 28 37.6 44.8 20.5 26.4 24 21.2
    completeAt: 3069
- step: 1
  request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:45145
      user-agent: ocx
      accept: '*/*'
      accept-encoding: gzip
      content-type: application/json
      authorization: REDACTED
      content-length: '379'
    body: |-
      {"model":"smol","input":[{"type":"message","role":"user","content":"Repeat exactly: The sky is blue."},{"type":"message","role":"assistant","content":"Repeat exactly: The sky is blue."},{"type":"message","role":"user","content":"Repeat exactly: The grass is green."}],"stream":true,"store":false,"max_output_tokens":40,"include":["reasoning.encrypted_content"],"temperature":0.0}
  response:
    headers:
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 473.6
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_9ufCoQWurFyFMwuLZCjJ4lNh17M8d5RH","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_9ufCoQWurFyFMwuLZCjJ4lNh17M8d5RH","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","role":"assistant","status":"in_progress","type":"message"}}

      event: response.content_part.added
      data: {"type":"response.content_part.added","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","part":{"type":"output_text","text":""}}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":"Repeat"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":" exactly"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":":"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":" The"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":" grass"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":" is"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":" green"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","delta":"."}

      event: response.output_text.done
      data: {"type":"response.output_text.done","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","text":"Repeat exactly: The grass is green."}

      event: response.content_part.done
      data: {"type":"response.content_part.done","item_id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The grass is green."}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The grass is green."}],"role":"assistant"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_9ufCoQWurFyFMwuLZCjJ4lNh17M8d5RH","object":"response","created_at":1798912237,"status":"completed","model":"smol","output":[{"type":"message","status":"completed","id":"msg_p75djJjoQYR3Rx2cHQflLpD1p90nNsZP","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The grass is green."}],"role":"assistant"}],"usage":{"input_tokens":44,"output_tokens":9,"total_tokens":53,"input_tokens_details":{"cached_tokens":25}}}}

    chunks: 847 147 140 143 145 142 145 140 1237
    gapsMs: 0.2 19.1 26.9 26.8 24.8 23.2 22.7 22.5 41.8
    completeAt: 3084
