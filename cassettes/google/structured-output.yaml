version: 1
provider: google
about: A response schema goes unchanged.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features: [presets]
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    responseFormat:
      type: json_schema
      schema:
        type: object
        properties:
          n:
            type: integer
        additionalProperties: false
  expect:
    text: '{"n":1}'
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    json:
      generationConfig:
        responseMimeType: application/json
        responseJsonSchema:
          type: object
          properties:
            n:
              type: integer
          additionalProperties: false
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"{\"n\":1}"}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 244
