version: 1
provider: kiro
about: Neighbours of one role join, the instructions lead, and calls become text where no tool is offered.
provenance:
  kind: authored
  source: a description of the unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: claude-sonnet-4.5
    messages:
    - role: system
      content: Be brief.
    - role: developer
      content:
      - type: text
        text: You are Codex, a coding agent based on GPT-5.
      - type: image
        url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
    - role: user
      content:
      - type: text
        text: One.
      - type: image
        url: data:image/gif;base64,R0lGODlhAgABAAAAACw=
    - role: assistant
      content:
      - type: thinking
        text: ''
        signature: c2ln
      - type: text
        text: Two.
    - role: assistant
      content:
      - type: text
        text: Three.
      - type: image
        url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
    - role: user
      content: Four.
    serviceTier: default
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4.5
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
      - type: tool_call
        id: call_2
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: Rain.
      - type: tool_result
        id: call_2
        content: Down.
        isError: true
    reasoning:
      effort: low
    serviceTier: auto
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content: Yes.
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content: Yes.
    - role: user
      content: And?
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content:
      - type: text
        text: Hello?
        phase: final_answer
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: text
        text: Yes.
        phase: final_answer
      - type: thinking
        text: Hm.
  expect:
    finish: stop
    requests: 0
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content:
      - type: image
        url: data:image/bmp;base64,Qk0=
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: claude-sonnet-4.5
    messages:
    - role: user
      content: Hello?
    serviceTier: flex
  expect:
    error: UNSUPPORTED
    requests: 0
exchanges:
- request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        history:
        - userInputMessage:
            content: |-
              Be brief.

              *claude-sonnet-4.5*

              One.
            images:
            - format: gif
              source:
                bytes: R0lGODlhAQABAAAAACw=
            - format: gif
              source:
                bytes: R0lGODlhAgABAAAAACw=
        - assistantResponseMessage:
            content: |-
              Two.

              Three.

              [*]
            reasoningContent:
              reasoningText:
                signature: c2ln
        currentMessage:
          userInputMessage:
            content: Four.
    lacks:
    - GPT-5
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
- step: 1
  request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        conversationId: '*-*-*'
        history:
        - '*'
        - assistantResponseMessage:
            content: '*get_weather*Oslo*'
        currentMessage:
          userInputMessage:
            content: |-
              [*call_1]
              Rain.

              [*call_2]
              Down.

              [*failed*]
    lacks:
    - thinking_mode
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
- step: 2
  request:
    method: POST
    path: /
  must:
    lacks:
    - thinking_mode
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
- step: 3
  request:
    method: POST
    path: /
  must:
    json:
      conversationState:
        history:
        - userInputMessage:
            content: Hello?
        - '*'
        currentMessage:
          userInputMessage:
            content: <thinking_mode>*And?
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
- step: 4
  request:
    method: POST
    path: /
  response:
    headers:
      content-type: application/vnd.amazon.eventstream
    notation: eventstream
    body: |
      assistantResponseEvent {"content":"Fine."}
      metadataEvent {"stopReason":"END_TURN"}
    completeAt: 251
