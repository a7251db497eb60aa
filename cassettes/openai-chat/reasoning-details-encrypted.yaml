version: 1
provider: openai-chat
about: OpenRouter's encrypted reasoning comes beside a call, and returns in the next turn.
provenance:
  kind: authored
  source: OpenRouter's description of reasoning details
level: recommended
features:
- reasoning
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: What is the weather in Oslo?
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
    calls:
    - name: get_weather
      arguments:
        city: Oslo
      id: call_1
    finish: tool_calls
- continues: true
  request:
    model: test-model
    messages:
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: 12 degrees
  expect:
    text: Mild.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":""},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"reasoning_details":[{"type":"reasoning.encrypted","data":"ZW5jcnlwdGVkIHJlYXNvbmluZw==","id":"call_1","format":"google-gemini-v1","index":0}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"tool_calls":[{"id":"call_1","type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Oslo\"}"},"index":0}]},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"tool_calls"}]}

      data: [DONE]

    completeAt: 937
- step: 1
  request:
    method: POST
    path: /v1/chat/completions
  must:
    contains:
    - '"reasoning_details"'
    - ZW5jcnlwdGVkIHJlYXNvbmluZw==
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{"role":"assistant","content":"Mild."},"finish_reason":null}]}

      data: {"id":"chatcmpl-1","object":"chat.completion.chunk","created":1800000000,"model":"test-model","choices":[{"index":0,"delta":{},"finish_reason":"stop"}]}

      data: [DONE]

    completeAt: 352
