version: 1
provider: devin
about: A signature in pieces, which no server is known to send, returns whole.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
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
    text: Fine.
    finish: stop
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
    contains:
    - Ask the tool.
    - c2lnbmVkLWxhdGU=
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_text: "Fine."
      stop_reason: STOP
      usage { input_tokens: 9 output_tokens: 2 }
      end {}
    completeAt: 49
