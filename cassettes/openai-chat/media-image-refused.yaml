version: 1
provider: openai-chat
about: A prompt that moderation blocks is an invalid request.
provenance:
  kind: authored
  source: OpenAI's API reference
steps:
- op: image
  request:
    model: gpt-image-1.5
    prompt: Something forbidden.
  expect:
    error: INVALID_REQUEST
    retryable: false
exchanges:
- request:
    method: POST
    path: /v1/images/generations
  response:
    status: 400
    headers:
      content-type: application/json; charset=utf-8
    body: '{"error":{"message":"Your request was rejected by the safety system.","type":"image_generation_user_error","param":null,"code":"moderation_blocked"}}'
