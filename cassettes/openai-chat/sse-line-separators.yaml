version: 1
provider: openai-chat
about: Here the text has U+2028, U+2029 or U+0085.
provenance:
  kind: authored
  source: the Chat Completions protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: "a\Lb\Pc\Nd"
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: "data: {\"id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"created\":1800000000,\"model\":\"test-model\"\
      ,\"choices\":[{\"index\":0,\"delta\":{\"role\":\"assistant\",\"content\":\"\"},\"finish_reason\":null}]}\n\ndata: {\"\
      id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"created\":1800000000,\"model\":\"test-model\",\"choices\"\
      :[{\"index\":0,\"delta\":{\"content\":\"a\Lb\"},\"finish_reason\":null}]}\n\ndata: {\"id\":\"chatcmpl-1\",\"object\"\
      :\"chat.completion.chunk\",\"created\":1800000000,\"model\":\"test-model\",\"choices\":[{\"index\":0,\"delta\":{\"content\"\
      :\"\Pc\Nd\"},\"finish_reason\":null}]}\n\ndata: {\"id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"created\"\
      :1800000000,\"model\":\"test-model\",\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\
      \n"
    completeAt: 699
