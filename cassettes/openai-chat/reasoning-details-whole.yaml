version: 1
provider: openai-chat
about: An unstreamed answer's summary and encrypted reasoning return in the next turn.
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
    stream: false
  expect:
    reasoning: I need the tool.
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
      content-type: application/json
    body: |-
      {"id":"chatcmpl-1","object":"chat.completion","created":1800000000,"model":"test-model","choices":[{"index":0,"message":{"role":"assistant","content":null,"reasoning":"I need the tool.","reasoning_details":[{"type":"reasoning.summary","summary":"I need the tool.","format":"openai-responses-v1","index":0},{"type":"reasoning.encrypted","data":"ZW5jcnlwdGVkIHJlYXNvbmluZw==","id":"rs_1","format":"openai-responses-v1","index":0}],"tool_calls":[{"id":"call_1","type":"function","function":{"name":"get_weather","arguments":"{\"city\":\"Oslo\"}"}}]},"finish_reason":"tool_calls"}]}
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
      content-type: application/json
    body: |-
      {"id":"chatcmpl-1","object":"chat.completion","created":1800000000,"model":"test-model","choices":[{"index":0,"message":{"role":"assistant","content":"Mild."},"finish_reason":"stop"}]}
...
