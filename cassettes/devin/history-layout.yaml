version: 1
provider: devin
about: Instructions in the middle ride as the user's, and a signature returns only if it is this wire's own and covers all
  the reasoning.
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
    - role: system
      content: You are Codex, a coding agent based on GPT-5.
    - role: user
      content:
      - type: text
        text: One.
      - type: text
        text: Two.
    - role: developer
      content: Be brief.
    - role: assistant
      content:
      - type: thinking
        text: A
      - type: thinking
        text: b.
        signature: b3du
      - type: provider_block
        wire: devin
        data:
          signatureType: own
      - type: thinking
        text: ''
        redacted: eA==
    - role: user
      content: And?
    - role: assistant
      content:
      - type: thinking
        text: C.
        signature: Zm9yZWlnbg==
      - type: provider_block
        wire: google
        data:
          signatureType: x
    - role: user
      content:
      - type: image
        url: data:text/plain,x
    - role: assistant
      content:
      - type: thinking
        text: D
        signature: b25l
      - type: thinking
        text: E
        signature: dHdv
      - type: provider_block
        wire: devin
        data:
          signatureType: own
    - role: developer
      content: You are Codex, a coding agent based on GPT-5.
  expect:
    text: Fine.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: system
      content: One.
    - role: system
      content: Two.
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
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    toolChoice: auto
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-opus-5-high
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    stop:
    - x
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    responseFormat:
      type: json_object
  expect:
    error: UNSUPPORTED
    requests: 0
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      prompt: '*swe-1-6*'
      chat_message_prompts:
      - prompt: |-
          One.

          Two.
      - source: USER
        prompt: <system>*Be brief.*
      - thinking: Ab.
        signature: b3du
        signature_type: own
      - prompt: And?
      - thinking: C.
        signature: null
      - prompt: '[image]'
      - signature: null
      - source: USER
        prompt: '*swe-1-6*'
    lacks:
    - GPT-5
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      prompt: One.
      chat_message_prompts:
      - prompt: '*Two.*'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
- step: 2
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      prompt: ''
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
- step: 3
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    json:
      prompt: ''
      request_type: 5
      planner_mode: 1
      cache_options:
        type: 1
      trajectory_reference:
        step_index: 1
        trajectory_type: 4
      configuration:
        num_completions: '1'
        max_newlines: '128000'
        temperature: 0.7
        top_k: '40'
        top_p: 1
        max_tokens: '8192'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      delta_text: "Fine."
      stop_reason: STOP
      end {}
    completeAt: 26
