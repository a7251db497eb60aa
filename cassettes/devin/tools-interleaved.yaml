version: 1
provider: devin
about: Fragments that name their call may alternate.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: What is the weather in Paris and in Rome?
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
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: call_1
    - name: get_weather
      arguments:
        city: Rome
      id: call_2
    finish: tool_calls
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
      delta_tool_calls { id: "call_1" name: "get_weather" }
      delta_tool_calls { id: "call_2" name: "get_weather" }
      delta_tool_calls { id: "call_1" arguments_json: "{\"city\":" }
      delta_tool_calls { id: "call_2" arguments_json: "{\"city\":" }
      delta_tool_calls { id: "call_1" arguments_json: "\"Paris\"}" }
      delta_tool_calls { id: "call_2" name: "get_weather" arguments_json: "\"Rome\"}" }
      stop_reason: TOOL_CALLS
      end {}
    completeAt: 194
