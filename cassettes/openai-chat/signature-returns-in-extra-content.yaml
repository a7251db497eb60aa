version: 1
provider: openai-chat
about: Gemini's compatible endpoint needs a call's signature back in the place where it came.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
features:
- reasoning
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
- continues: true
  request:
    model: test-model
    messages:
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: Rain.
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_1","function":{"name":"get_weather","arguments":"{\"city\":"},"extra_content":{"google":{"thought_signature":"c2lnbmVk"}}}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"function":{"arguments":"\"Oslo\"}"},"extra_content":{"google":{"thought_signature":"c2lnbmVk"}}}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

      data: [DONE]

    completeAt: 483
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      messages:
      - '*'
      - tool_calls:
        - extra_content:
            google:
              thought_signature: c2lnbmVk
      - '*'
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"content":"Fine."},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 147
