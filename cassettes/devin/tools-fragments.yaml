version: 1
provider: devin
about: A call starts with its id and name. Later entries hold only arguments.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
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
    text: Checking.
    calls:
    - name: get_weather
      arguments:
        city: Zürich
      id: call_1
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
      delta_text: "Checking."
      delta_tool_calls { id: "call_1" name: "get_weather" }
      delta_tool_calls { arguments_json: "{\"ci" }
      delta_tool_calls { arguments_json: "ty\":\"Zü" }
      delta_tool_calls { arguments_json: "rich\"}" }
      stop_reason: TOOL_CALLS
      end {}
    completeAt: 115
