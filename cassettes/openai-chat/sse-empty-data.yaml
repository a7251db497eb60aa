version: 1
provider: openai-chat
about: A relay keeps the line alive with empty data fields.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Kept alive.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: "data: {\"id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"created\":1800000000,\"model\":\"test-model\",\"choices\":[{\"index\":0,\"delta\":{\"role\":\"assistant\",\"content\":\"\"},\"finish_reason\":null}]}\n\n\
      data:\n\n\
      data: {\"id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"created\":1800000000,\"model\":\"test-model\",\"choices\":[{\"index\":0,\"delta\":{\"content\":\"Kept\"},\"finish_reason\":null}]}\n\n\
      data: \n\n\
      data: {\"id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"created\":1800000000,\"model\":\"test-model\",\"choices\":[{\"index\":0,\"delta\":{\"content\":\" alive.\"},\"finish_reason\":null}]}\n\n\
      data: {\"id\":\"chatcmpl-1\",\"object\":\"chat.completion.chunk\",\"created\":1800000000,\"model\":\"test-model\",\"choices\":[{\"index\":0,\"delta\":{},\"finish_reason\":\"stop\"}]}\n\n\
      data: [DONE]\n\n"
    completeAt: 713
