version: 1
provider: anthropic
about: An enforced schema must forbid unlisted keys on every object, however deep.
provenance:
  kind: authored
  source: the Messages protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-haiku-4-5
    messages:
    - role: user
      content: Hello?
    responseFormat:
      type: json_schema
      schema:
        type: object
        properties:
          list:
            type: array
            items:
              type: object
              properties:
                a:
                  type: string
            prefixItems:
            - type: object
              properties:
                a:
                  type: string
          any:
            anyOf:
            - type: object
              properties:
                a:
                  type: string
            - type: string
          one:
            oneOf:
            - type: object
              properties:
                a:
                  type: string
          free: true
        $defs:
          A:
            type: object
            properties:
              a:
                type: string
        definitions:
          B:
            type: object
            properties:
              a:
                type: string
    tools:
    - name: f
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
      strict: true
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/messages
  must:
    json:
      tools:
      - strict: true
        input_schema:
          additionalProperties: false
      output_config:
        format:
          type: json_schema
          schema:
            additionalProperties: false
            properties:
              list:
                items:
                  additionalProperties: false
                prefixItems:
                - additionalProperties: false
              any:
                anyOf:
                - additionalProperties: false
                - additionalProperties: null
              one:
                oneOf:
                - additionalProperties: false
              free: true
            $defs:
              A:
                additionalProperties: false
            definitions:
              B:
                additionalProperties: false
  response:
    headers:
      content-type: application/json
    body: |
      {"type":"message","role":"assistant","content":[{"type":"text","text":"Fine."}],"stop_reason":"end_turn","usage":{"input_tokens":9,"output_tokens":2}}
...
