version: 1
provider: openai-responses
about: What lies between a batch of calls and their outputs moves behind them. An ambiguous history stays as it is.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
config:
  statelessResponses: true
  preserveResponsesReasoningContent: true
  requiresAdjacentResponsesToolResults: true
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: thinking
        text: Hm.
      - type: tool_call
        id: call_1
        name: get_weather
        arguments:
          city: Oslo
      - type: text
        text: Wait.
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
        content: Rain.
    - role: user
      content: And?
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
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call
          call_id: c1
          name: f
          input: x
      - type: text
        text: A.
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call_output
          call_id: c1
          output: y
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call
          call_id: c2
          name: f
          input: x
      - type: text
        text: B.
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call_output
          call_id: c2
          output: y
    - role: user
      content: And?
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call
          call_id: c1
          name: f
          input: x
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call
          call_id: c2
          name: f
          input: x
      - type: text
        text: A.
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call_output
          call_id: c2
          output: y
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call_output
          call_id: c1
          output: y
    - role: user
      content: And?
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call
          call_id: c1
          name: f
          input: x
      - type: text
        text: A.
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call_output
          call_id: c1
          output: y
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call
          call_id: c1
          name: f
          input: x
      - type: provider_block
        wire: openai-responses
        data:
          type: custom_tool_call_output
          call_id: c1
          output: y
    - role: user
      content: And?
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: thinking
        text: Hm.
      - type: provider_block
        wire: openai-responses
        data:
          type: reasoning
          content:
          - type: reasoning_text
            text: Own.
      - type: text
        text: Yes.
    - role: user
      content: And?
    stream: false
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/responses
  must:
    json:
      store: false
      input:
      - '*'
      - type: reasoning
        summary: []
        content:
        - type: reasoning_text
          text: Hm.
      - call_id: call_1
      - call_id: call_2
      - call_id: call_1
      - call_id: call_2
      - content: Wait.
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
- step: 1
  request:
    method: POST
    path: /v1/responses
  must:
    json:
      input:
      - '*'
      - call_id: c1
      - call_id: c1
      - content: A.
      - call_id: c2
      - call_id: c2
      - content: B.
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
- step: 2
  request:
    method: POST
    path: /v1/responses
  must:
    json:
      input:
      - '*'
      - call_id: c1
      - call_id: c2
      - content: A.
      - call_id: c2
      - call_id: c1
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
- step: 3
  request:
    method: POST
    path: /v1/responses
  must:
    json:
      input:
      - '*'
      - call_id: c1
      - content: A.
      - call_id: c1
      - call_id: c1
      - call_id: c1
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
- step: 4
  request:
    method: POST
    path: /v1/responses
  must:
    contains:
    - Own.
    lacks:
    - Hm.
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
...
