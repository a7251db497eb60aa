version: 1
provider: openai-chat
about: An instruction with an image becomes a user's message, a name is kept, and reasoning returns whole.
provenance:
  kind: authored
  source: the Chat Completions protocol
level: recommended
config:
  assistantAfterTool: true
  preserveReasoningContentModels:
  - test-*
  reasoningContentRequired: true
steps:
- request:
    model: test-model
    messages:
    - role: system
      content:
      - type: text
        text: Be brief.
      - type: image
        url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
    - role: user
      content: Hello?
      name: ann
    - role: assistant
      content:
      - type: thinking
        text: A
      - type: thinking
        text: b.
      - type: text
        text: Ye
      - type: text
        text: s.
    - role: developer
      content:
      - type: text
        text: You are Codex, a coding agent based on GPT-5.
      - type: image
        url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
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
        content: Rain.
    - role: user
      content: And?
    - role: assistant
      content: No.
    - role: tool
      content:
      - type: tool_result
        id: call_9
        content: Rain.
        name: get_time
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/chat/completions
  must:
    json:
      messages:
      - role: system
        content: Be brief.*
      - role: user
        content:
        - type: image_url
          image_url:
            url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
      - role: user
        name: ann
      - role: assistant
        content: Yes.
        reasoning_content: Ab.
      - role: user
        content:
        - type: text
          text: '*test-model*'
        - type: image_url
          image_url:
            url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
      - role: assistant
        reasoning_content: ' '
      - role: tool
      - role: assistant
        content: '*'
      - role: user
        content: And?
      - reasoning_content: null
      - tool_calls:
        - function:
            name: get_time
      - role: tool
    lacks:
    - GPT-5
  response:
    headers:
      content-type: application/json
    body: |
      {"choices":[{"index":0,"message":{"role":"assistant","content":"Fine."},"finish_reason":"stop"}]}
...
