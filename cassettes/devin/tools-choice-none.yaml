version: 1
provider: devin
about: The choice `none` goes in field 12, or no tool is declared.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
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
    toolChoice: none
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
      delta_text: "Fine."
      stop_reason: STOP
      usage { input_tokens: 9 output_tokens: 2 }
      end {}
    completeAt: 49
