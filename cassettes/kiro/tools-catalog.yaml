version: 1
provider: kiro
about: The service takes 48 tools with short descriptions. The model is told which are left out.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: f
      description: |-
        Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Long. Last words.
      parameters:
        type: object
        properties:
          tags:
            type: array
            items:
              type: string
              pattern: ^a
            default:
            - format: 1
          format:
            anyOf:
            - type: integer
              minimum: 1
          none:
            type: object
            properties: {}
            required: []
        required:
        - tags
        $defs:
          pattern:
            type: string
    - name: t1
    - name: t2
    - name: t3
    - name: t4
    - name: t5
    - name: t6
    - name: t7
    - name: t8
    - name: t9
    - name: t10
    - name: t11
    - name: t12
    - name: t13
    - name: t14
    - name: t15
    - name: t16
    - name: t17
    - name: t18
    - name: t19
    - name: t20
    - name: t21
    - name: t22
    - name: t23
    - name: t24
    - name: t25
    - name: t26
    - name: t27
    - name: t28
    - name: t29
    - name: t30
    - name: t31
    - name: t32
    - name: t33
    - name: t34
    - name: t35
    - name: t36
    - name: t37
    - name: t38
    - name: t39
    - name: t40
    - name: t41
    - name: t42
    - name: t43
    - name: t44
    - name: t45
    - name: t46
    - name: t47
    - name: t48
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        currentMessage:
          userInputMessage:
            content: '*cannot be called: t48.*f, t1, *t47.*Hello?'
            userInputMessageContext:
              tools:
              - toolSpecification:
                  inputSchema:
                    json:
                      required:
                      - tags
                      $defs:
                        pattern:
                          type: string
                      properties:
                        tags:
                          items:
                            type: string
                            pattern: null
                          default:
                          - format: 1
                        format:
                          anyOf:
                          - type: integer
                            minimum: null
                        none:
                          required: null
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
              - '*'
    contains:
    - Long. Last"
    lacks:
    - Last words.
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_a","input":"{\"answer\":\"Fine.\"}","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 325
