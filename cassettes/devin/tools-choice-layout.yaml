version: 1
provider: devin
about: '`none` keeps the tools declared, `auto` is sent only if asked for, and a tool is named by its name on the wire.'
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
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
    toolChoice: auto
  expect:
    text: Fine.
    finish: stop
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
  expect:
    text: Fine.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    toolChoice: none
  expect:
    text: Fine.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
      namespace: a
    - name: get_time
      description: The time now.
      parameters:
        type: object
        properties: {}
      namespace: b
    toolChoice:
      name: get_time
      namespace: b
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tools:
      - name: get_weather
      tool_choice:
        option_name: none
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
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tool_choice:
        option_name: auto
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
- step: 2
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tool_choice: null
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
- step: 3
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tool_choice: null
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
- step: 4
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      tool_choice:
        tool_name: b__get_time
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
...
