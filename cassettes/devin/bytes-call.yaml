version: 1
provider: devin
about: A call and its signature, in bytes that our schema did not write.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: claude-opus-5-high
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
      # Thinking: 4a 0d 'Ask the tool.'
      raw AAAAAA9KDUFzayB0aGUgdG9vbC4=
      # A call's id and name: 32 16 0a 07 'toolu_1' 12 0b 'get_weather'
      raw AAAAABgyFgoHdG9vbHVfMRILZ2V0X3dlYXRoZXI=
      # Its arguments: 32 12 1a 10 '{"city":"Paris"}'
      raw AAAAABQyEhoQeyJjaXR5IjoiUGFyaXMifQ==
      # The signature and its type: 52 08 'c2lnbmVk' aa 01 09 'anthropic'
      raw AAAAABZSCGMybG5ibVZrqgEJYW50aHJvcGlj
      # Tool calls: 28 0a
      raw AAAAAAIoCg==
      end {}
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    contains:
    - Ask the tool.
    - c2lnbmVk
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text: 1a 05 'Fine.'
      raw AAAAAAcaBUZpbmUu
      # A normal stop: 28 02
      raw AAAAAAIoAg==
      end {}
...
