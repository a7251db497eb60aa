version: 1
provider: devin
about: A bare name that two namespaces have is not guessed at.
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
      namespace: sky
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
      namespace: sea
  expect:
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tools:
      - name: sky__get_weather
      - name: sea__get_weather
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_tool_calls { id: "call_1" name: "get_weather" arguments_json: "{\"city\":\"Paris\"}" }
      stop_reason: TOOL_CALLS
      end {}
    completeAt: 72
