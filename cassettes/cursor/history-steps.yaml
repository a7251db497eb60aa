version: 1
provider: cursor
about: Cursor's own models get reasoning and calls as steps, each call with its arguments, its result and its id as Cursor
  gave it.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features:
- presets
steps:
- request:
    model: composer-2
    messages:
    - role: system
      content: You are Codex, a coding agent based on GPT-5.
    - role: assistant
      content:
      - type: thinking
        text: Hm.
      - type: text
        text: Yes.
    - role: developer
      content: You are Codex, a coding agent based on GPT-5.
    - role: assistant
      content:
      - type: tool_call
        id: cursor64_YQpiMQ
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: cursor64_YQpiMQ
        content:
        - type: text
          text: Down.
        - type: image
          url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
        - type: image
          url: https://127.0.0.1/a.png
        isError: true
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-4.5-sonnet
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: tool_call
        id: call_1
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content:
        - type: text
          text: Down.
        - type: image
          url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
        isError: true
      - type: tool_result
        id: call_8
        content:
        - type: text
          text: One.
        - type: image
          url: data:image/gif;base64,R0lGODlhAgABAAAAACw=
        name: get_time
      - type: tool_result
        id: call_9
        content:
        - type: text
          text: Two.
        - type: image
          url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    text: Fine.
    finish: stop
- request:
    model: composer-2.5
    messages:
    - role: user
      content:
      - type: image
        url: data:image/jpeg;base64,/9j/4A
      - type: image
        url: data:image/svg+xml;base64,PHN2Zy8+
  expect:
    text: Fine.
    finish: stop
- request:
    model: composer-2.5
    messages:
    - role: user
      content:
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
  expect:
    text: Fine.
    finish: stop
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content: Yes.
    - role: user
      content: ''
  expect:
    text: Fine.
    finish: stop
- request:
    model: composer-2.5
    messages:
    - role: user
      content:
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
      - type: image
        url: data:image/gif;base64,R0lG
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: composer-2.5
    messages:
    - role: user
      content:
      - type: image
        url: data:image/gif;base64,R0lGO
  expect:
    error: INVALID_REQUEST
    requests: 0
- request:
    model: composer-2.5
    messages:
    - role: user
      content:
      - type: image
        url: https://127.0.0.1/a.png
  expect:
    error: UNSUPPORTED
    requests: 0
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      action: resume_action
      roots:
      - role: system
        content: '*composer-2*'
      - role: assistant
        content:
        - text: |-
            Hm.
            Yes.
      - role: user
        content:
        - text: '*composer-2*'
      tools:
      - name: get_weather
        toolName: get_weather
      turns:
      - message:
          text: null
        steps:
        - thinkingMessage:
            text: Hm.
        - assistantMessage:
            text: Yes.
      - message:
          text: '*composer-2*'
        steps:
        - toolCall:
            mcpToolCall:
              args:
                name: get_weather
                toolName: get_weather
                toolCallId: |-
                  a
                  b1
                providerIdentifier: ocx-client
                args:
                - key: city
                  value: GgRPc2xv
              result:
                success:
                  isError: true
                  content:
                  - text:
                      text: Down.*
                  - image:
                      mimeType: image/gif
                      data: R0lGODlhAQABAAAAACw=
    lacks:
    - GPT-5
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
- step: 1
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      roots:
      - '*'
      - '*'
      - role: assistant
        content:
        - text: '[Tool Error]*call_1*get_weather*is_error: true*Down.*'
      - role: assistant
        content:
        - text: '[Tool Result]*get_time*is_error: false*One.*'
      - role: assistant
        content:
        - text: '*unknown*Two.*'
      turns:
      - steps:
        - assistantMessage:
            text: |-
              [Tool Error]
              Down.*
        - '*'
        - '*'
      message:
        selectedContext:
          selectedImages:
          - data: R0lGODlhAQABAAAAACw=
          - data: R0lGODlhAgABAAAAACw=
          - data: R0lGODlhAQABAAAAACw=
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
- step: 2
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      message:
        text: null
        messageId: '*-*-*'
        selectedContext:
          selectedImages:
          - uuid: '*'
            path: '*-*.jpg'
            mimeType: image/jpeg
            data: /9j/4A==
          - path: '*.svg'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
- step: 3
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
- step: 4
  request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      action: resume_action
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
