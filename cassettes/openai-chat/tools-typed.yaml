version: 1
provider: openai-chat
about: OpenAI needs the type of each tool and of a named choice, though some other servers do not.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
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
    toolChoice:
      name: get_weather
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      tools:
      - type: function
      tool_choice:
        type: function
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"choices":[{"index":0,"delta":{"tool_calls":[{"index":0,"id":"call_1","function":{"name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}]},"finish_reason":null}]}

      data: {"choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

      data: [DONE]

    completeAt: 244
