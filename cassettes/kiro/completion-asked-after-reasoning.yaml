version: 1
provider: kiro
about: 'With no text to repeat, the instruction joins the user''s own turn: an empty assistant turn is a 400.'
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
      content: What is the weather in Paris?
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
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
  expect:
    text: Fine.
    reasoning: Hm.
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
        history: null
        currentMessage:
          userInputMessage:
            content: '*weather in Paris?*'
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
