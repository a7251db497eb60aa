version: 1
provider: devin
about: Field 12 can name the tool to call.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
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
    toolChoice:
      name: get_weather
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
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
      delta_tool_calls { id: "call_1" name: "get_weather" arguments_json: "{\"city\":\"Paris\"}" }
      stop_reason: TOOL_CALLS
      end {}
...
