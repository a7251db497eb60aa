version: 1
provider: kiro
about: A name with a space is replaced and restored, and the schema loses what the service refuses.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    tools:
    - name: look up
      parameters:
        anyOf:
        - properties:
            pattern:
              type: string
              minLength: 1
          additionalProperties: false
  expect:
    calls:
    - name: look up
      arguments:
        pattern: a
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /
  must:
    contains:
    - '"pattern"'
    lacks:
    - minLength
    - additionalProperties
    - anyOf
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"look_up_a973a279","toolUseId":"tooluse_a"}
      toolUseEvent {"name":"look_up_a973a279","toolUseId":"tooluse_a","input":"{\"pattern\":\"a\"}"}
      toolUseEvent {"name":"look_up_a973a279","toolUseId":"tooluse_a","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 613
