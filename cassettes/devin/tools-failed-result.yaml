version: 1
provider: devin
about: A failed result sets its flag and says so, and a missing one is filled in.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features: [presets]
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Weather?
    - role: assistant
      content:
      - type: tool_call
        name: get_weather
        arguments:
          city: Paris
        id: call_1
      - type: tool_call
        name: get_weather
        arguments:
          city: Rome
        id: call_2
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: No such city.
        isError: true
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
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      chat_message_prompts:
      - {}
      - {}
      - source: TOOL
        tool_call_id: call_1
        tool_result_is_error: true
        prompt: 'ERROR: No such city.'
      - tool_call_id: call_2
        prompt: '*unknown*'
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
