version: 1
provider: openai-responses
about: A streamed answer.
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
      cachedInputTokens: 0
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:36155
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
    headersAfterMs: 352.9
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_eQALnQVjrrFNPFx1yMotSakMC46BfzUM","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_eQALnQVjrrFNPFx1yMotSakMC46BfzUM","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","role":"assistant","status":"in_progress","type":"message"}}

      event: response.content_part.added
      data: {"type":"response.content_part.added","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","part":{"type":"output_text","text":""}}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":"Repeat"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":" exactly"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":":"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":" The"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":" sky"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":" is"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":" blue"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","delta":"."}

      event: response.output_text.done
      data: {"type":"response.output_text.done","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","text":"Repeat exactly: The sky is blue."}

      event: response.content_part.done
      data: {"type":"response.content_part.done","item_id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The sky is blue."}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The sky is blue."}],"role":"assistant"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_eQALnQVjrrFNPFx1yMotSakMC46BfzUM","object":"response","created_at":1798912233,"status":"completed","model":"smol","output":[{"type":"message","status":"completed","id":"msg_iWEvZAtdD4nUoCb99S3hMt0md2SSHT4b","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Repeat exactly: The sky is blue."}],"role":"assistant"}],"usage":{"input_tokens":17,"output_tokens":9,"total_tokens":26,"input_tokens_details":{"cached_tokens":0}}}}

    chunks: 847 147 140 143 143 142 144 140 1224
    gapsMs: 0.8 39.8 24.1 38.5 32.7 33.9 27.9 29.9 36.1
    completeAt: 3068
