version: 1
provider: google
about: Each keyword becomes what Gemini's subset has for it, or is left out.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features:
- presets
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: f
      description: Does it.
      parameters:
        type: object
        properties:
          when:
            type: STRING
            format: date-time
            nullable: true
          link:
            type: string
            format: uri
          size:
            type:
            - integer
            - 'null'
            format: int32
          kind:
            anyOf:
            - const: a
            - enum:
              - a
              - b
            - type: 'null'
          mixed:
            oneOf:
            - const: a
            - type: integer
          only:
            oneOf:
            - type: integer
          both:
            allOf:
            - type: object
              properties:
                a:
                  type: string
              required:
              - a
            - type: object
              properties:
                b:
                  type: string
              required:
              - b
            type: object
            properties:
              c:
                type: string
            required:
            - c
            - a
          rows:
            items:
              type: integer
          bare:
            type: array
          wrapped:
            type: array
            allOf:
            - type: array
              items:
                type: integer
          implied:
            properties:
              a:
                type: string
          slash:
            $ref: '#/$defs/a~1b~0c%20d'
          branch:
            $ref: '#/properties/mixed/oneOf/1'
          far:
            $ref: other.json#/a
            description: Far.
          again:
            $ref: '#'
        required:
        - when
        $defs:
          a/b~c d:
            type: boolean
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:generateContent
  must:
    json:
      tools:
      - functionDeclarations:
        - parameters:
            required:
            - when
            properties:
              when:
                type: string
                format: date-time
                nullable: true
              link:
                format: null
                nullable: null
              size:
                type: integer
                nullable: true
                format: int32
              kind:
                type: string
                enum:
                - a
                - b
                nullable: true
              mixed:
                type: null
                enum: null
                nullable: null
              only:
                type: integer
              both:
                type: object
                properties:
                  a:
                    type: string
                  b:
                    type: string
                  c:
                    type: string
                required:
                - a
                - b
                - c
              rows:
                type: array
                items:
                  type: integer
              bare:
                items:
                  type: string
              wrapped:
                items:
                  type: integer
              implied:
                type: object
              slash:
                type: boolean
              branch:
                type: integer
              far:
                type: null
                description: Far.
              again:
                type: null
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
...
