version: 1
provider: openai-responses
about: Each image is one event. The model refuses response_format.
provenance:
  kind: authored
  source: OpenAI's API reference
steps:
- op: image
  request:
    model: gpt-image-1.5
    prompt: A red dot, then a blue one.
    width: 1024
    height: 1536
    count: 2
  expect:
    media:
    - !!binary |
      iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLv
      AAAAAElFTkSuQmCC
    - !!binary |
      iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLs
      AAAAAElFTkSuQmCC
exchanges:
- request:
    method: POST
    path: /v1/images/generations
  must:
    json:
      model: gpt-image-1.5
      prompt: A red dot, then a blue one.
      size: 1024x1536
      n: 2
      response_format: null
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"created":1800000000,"data":[{"b64_json":"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"},{"b64_json":"iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYPgPAAEDAQAIicLsAAAAAElFTkSuQmCC"}],"output_format":"png","usage":{"input_tokens":14,"output_tokens":544,"total_tokens":558}}'
