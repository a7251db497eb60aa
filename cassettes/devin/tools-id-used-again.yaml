version: 1
provider: devin
about: An id may be repeated with each fragment, or be used again for a call of its own.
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
        city:
          a: 1
      id: c1
    - name: get_weather
      arguments:
        city: Oslo
    - name: get_weather
      arguments:
        city: Rome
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
      delta_tool_calls { id: "c1" name: "get_weather" arguments_json: "{\"city\":" }
      delta_tool_calls { id: "c1" name: "get_weather" arguments_json: "{\"a\":1}}" }
      delta_tool_calls { id: "c1" name: "get_weather" arguments_json: "{\"city\":\"Oslo\"}" }
      delta_tool_calls { name: "get_weather" arguments_json: "{\"city\":\"Rome\"}" }
      stop_reason: TOOL_CALLS
      end {}
    completeAt: 160
