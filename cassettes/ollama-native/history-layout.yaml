version: 1
provider: ollama-native
about: A second result joins the first, a failed one says so, and boolean schemas are spelled out.
provenance:
  kind: authored
  source: Ollama's API reference
level: recommended
features:
- presets
steps:
- request:
    model: test-model
    messages:
    - role: system
      content:
      - type: text
        text: You are Codex, a coding agent based on GPT-5.
      - type: text
        text: Be brief.
    - role: user
      content:
      - type: text
        text: One.
      - type: text
        text: Two.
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
      - type: tool_call
        id: call_3
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: Rain.
        name: get_weather
      - type: tool_result
        id: call_2
        content: Rain.
        isError: true
      - type: tool_result
        id: call_1
        content:
        - type: text
          text: More.
        - type: image
          url: data:IMAGE/GIF;base64,R0lGODlhAQABAAAAACw=
    maxTokens: 1
    reasoning:
      effort: enabled
    tools:
    - name: f
      description: Does it.
      parameters:
        type:
        - object
        - 'null'
        properties:
          a: true
          b: false
          c:
            anyOf:
            - false
            - type: string
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /api/chat
  must:
    json:
      think: true
      options:
        num_predict: 1
      tools:
      - type: function
        function:
          parameters:
            type: object
            properties:
              a:
                not: null
              b:
                not: {}
              c:
                anyOf:
                - not: {}
                - type: string
      messages:
      - content: |-
          *test-model*

          Be brief.
      - content: |-
          One.
          Two.
      - content: Yes.
        thinking: Ab.
        tool_calls:
        - id: call_1
          function:
            index: 0
        - id: call_2
          function:
            index: 1
        - id: call_3
          function:
            index: 2
      - content: |-
          Rain.

          More.
        images:
        - R0lGODlhAQABAAAAACw=
        tool_name: get_weather
        tool_call_id: call_1
      - content: 'ERROR: Rain.'
      - content: No result*
    lacks:
    - GPT-5
  response:
    headers:
      content-type: application/json
    body: |
      {"message":{"role":"assistant","content":"Fine."},"done":true,"done_reason":"stop","prompt_eval_count":9,"eval_count":2}
...
