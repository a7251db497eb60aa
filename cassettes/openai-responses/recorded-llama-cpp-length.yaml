version: 1
provider: openai-responses
about: A streamed answer that meets the output limit, which only its token count shows.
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
      content: Tell a long story.
    maxTokens: 16
    temperature: 0
  expect:
    text: Once upon a time, there was a young girl named Lily. She lived in
    finish: length
    usage:
      inputTokens: 14
      outputTokens: 16
      cachedInputTokens: 13
exchanges:
- request:
    method: POST
    path: /v1/responses
    headers:
      host: 127.0.0.1:46287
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
      keep-alive: timeout=5, max=100
      content-type: text/event-stream
      server: llama.cpp
      transfer-encoding: chunked
      access-control-allow-origin: ''
    headersAfterMs: 52.7
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_2SyZibTssqOSvUMPRDHTUvh7KTuHuOAK","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_2SyZibTssqOSvUMPRDHTUvh7KTuHuOAK","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","role":"assistant","status":"in_progress","type":"message"}}

      event: response.content_part.added
      data: {"type":"response.content_part.added","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","part":{"type":"output_text","text":""}}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":"Once"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" upon"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" a"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" time"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":","}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" there"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" was"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" a"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" young"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" girl"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" named"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" Lily"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":"."}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" She"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" lived"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","delta":" in"}

      event: response.output_text.done
      data: {"type":"response.output_text.done","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","text":"Once upon a time, there was a young girl named Lily. She lived in"}

      event: response.content_part.done
      data: {"type":"response.content_part.done","item_id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"Once upon a time, there was a young girl named Lily. She lived in"}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Once upon a time, there was a young girl named Lily. She lived in"}],"role":"assistant"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_2SyZibTssqOSvUMPRDHTUvh7KTuHuOAK","object":"response","created_at":1798912234,"status":"completed","model":"smol","output":[{"type":"message","status":"completed","id":"msg_JS5gEeYES3wc3EwwAl80xm6QdIiBaGaa","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"Once upon a time, there was a young girl named Lily. She lived in"}],"role":"assistant"}],"usage":{"input_tokens":14,"output_tokens":16,"total_tokens":30,"input_tokens_details":{"cached_tokens":13}}}}

    chunks: 845 144 141 144 140 145 143 141 145 144 145 144 140 143 145 142 1358
    gapsMs: 0.2 38.9 35.7 32.8 7.5 29 30.8 29.9 30.6 23.3 20 19 21.2 22 22.9 22 0.6
    completeAt: 4347
