version: 1
provider: kiro
about: With no text to repeat, the second request keeps the tool result as its current turn.
provenance:
  kind: authored
  source: a description of the unofficial protocol
features:
- presets
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Weather in Paris?
    - role: assistant
      content:
      - type: tool_call
        id: tooluse_a
        name: get_weather
        arguments:
          city: Paris
    - role: tool
      content:
      - type: tool_result
        id: tooluse_a
        content: 18 C
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      reasoningContentEvent {"text":"Hm."}
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        currentMessage:
          userInputMessage:
            userInputMessageContext:
              toolResults:
              - toolUseId: tooluse_a
                content:
                - text: 18 C
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","input":"{\"answer\":\"Fine.\"}"}
      toolUseEvent {"name":"codex_kiro_final_answer","toolUseId":"tooluse_final","stop":true}
      metadataEvent {"stopReason":"TOOL_USE"}
    completeAt: 649
