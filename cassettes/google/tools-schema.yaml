version: 1
provider: google
about: A schema with references, unions and keywords that Gemini refuses.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: book
      parameters:
        $schema: https://json-schema.org/draft/2020-12/schema
        type: object
        additionalProperties: false
        $defs:
          Place:
            type: object
            properties:
              city:
                type:
                - string
                - 'null'
        properties:
          to:
            $ref: '#/$defs/Place'
          kind:
            const: train
          seats:
            type: integer
            exclusiveMinimum: 0
            enum:
            - 1
            - 2
          tags:
            type: array
        required:
        - to
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]}

      data: {"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}}

    completeAt: 240
