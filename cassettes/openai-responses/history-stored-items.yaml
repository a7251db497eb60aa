version: 1
provider: openai-responses
about: Nothing is stored, so an item returns without its id unless it needs one, and without what the API refuses as input.
provenance:
  kind: authored
  source: the Responses protocol
level: recommended
features:
- presets
steps:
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
          type: reasoning
          id: rs_1
          status: completed
          encrypted_content: ZW5j
          content:
          - type: reasoning_text
            text: Hm.
      - type: provider_block
        wire: openai-responses
        data:
          type: reasoning
          id: rs_2
          encrypted_content: ocxr1:e30
          summary:
          - type: summary_text
            text: So.
      - type: provider_block
        wire: openai-responses
        data:
          type: web_search_call
          id: ws_1
          status: completed
      - type: provider_block
        wire: openai-responses
        data:
          type: mcp_call
          id: mcp_1
          name: f
      - type: provider_block
        wire: openai-responses
        data:
          id: ref_1
      - type: provider_block
        wire: anthropic
        data:
          type: foreign
      - type: text
        text: Yes.
        phase: commentary
    - role: user
      content: And?
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: test-model
    messages:
    - role: developer
      content:
      - type: text
        text: Look.
      - type: image
        url: data:image/gif;base64,R0lGODlhAQABAAAAACw=
    - role: assistant
      content:
      - type: tool_call
        id: call_1
        name: get_weather
        arguments:
          city: Oslo
      - type: text
        text: Wait.
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: Rain.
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
        data: text
      - type: text
        text: Yes.
    - role: user
      content: And?
  expect:
    error: INVALID_REQUEST
    requests: 0
exchanges:
- request:
    method: POST
    path: /v1/responses
  must:
    json:
      input:
      - '*'
      - id: null
        status: null
        encrypted_content: ZW5j
        summary: []
        content: []
      - id: null
        encrypted_content: null
        summary:
        - text: So.
      - id: null
        status: completed
      - id: mcp_1
      - id: ref_1
      - content: Yes.
        phase: commentary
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
      - role: user
        content:
        - '*'
        - detail: auto
      - '*'
      - content: Wait.
      - '*'
  response:
    headers:
      content-type: application/json
    body: |
      {"status":"completed","output":[{"id":"msg_1","type":"message","role":"assistant","content":[{"type":"output_text","text":"Fine."}]}]}
...
