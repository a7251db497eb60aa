version: 1
provider: devin
about: A refused Claude signature is left out once, and the first attempt's reasoning is not passed on.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-opus-5-high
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
  expect:
    reasoning: Ask the tool.
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: toolu_1
    finish: tool_calls
- continues: true
  request:
    messages:
    - role: tool
      content:
      - type: tool_result
        id: toolu_1
        content: Sunny.
  expect:
    text: Sunny.
    reasoning: Second.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_thinking: "Ask the tool."
      delta_tool_calls { id: "toolu_1" name: "get_weather" }
      delta_tool_calls { arguments_json: "{\"city\":\"Paris\"}" }
      delta_signature: "c2lnbmVk"
      delta_signature: "LWxhdGU=" delta_signature_type: "anthropic"
      stop_reason: TOOL_CALLS
      usage { input_tokens: 30 output_tokens: 9 }
      end {}
    completeAt: 153
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      chat_message_prompts:
      - {}
      - signature: c2lnbmVkLWxhdGU=
        signature_type: anthropic
      - {}
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_thinking: "First."
      end {"error":{"code":"invalid_argument","message":"an internal error occurred (trace ID: 5f3a9c0d)"}}
    completeAt: 127
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    contains:
    - Ask the tool.
    lacks:
    - signature
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_thinking: "Second."
      delta_text: "Sunny."
      stop_reason: STOP
      end {}
    completeAt: 53
