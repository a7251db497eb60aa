version: 1
provider: google
about: Turns of the model join, a failed result says so, and an image is fetched only if its type is known.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
features:
- presets
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: developer
      content: You are Codex, a coding agent based on GPT-5.
    - role: user
      content:
      - type: image
        url: gs://b/a.png
      - type: image
        url: http://127.0.0.1/a.jpg?x=1.gif?
    - role: assistant
      content: One.
    - role: assistant
      content:
      - type: provider_block
        wire: anthropic
        data:
          type: foreign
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
        isError: true
    - role: assistant
      content: Two.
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
    model: gemini-2.5-flash-image
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content:
      - type: image
        url: https://127.0.0.1/a
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content:
      - type: image
        url: ftp://127.0.0.1/a.png
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: gemini-2.5-flash-image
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
    path: /v1beta/models/gemini-2.5-flash:generateContent
  must:
    json:
      contents:
      - role: user
        parts:
        - text: '*gemini-2.5-flash*'
      - parts:
        - file_data:
            mime_type: image/png
        - file_data:
            mime_type: image/jpeg
      - role: model
        parts:
        - text: One.
        - thoughtSignature: null
      - parts:
        - functionResponse:
            id: call_1
            response:
              error: Rain.
      - role: model
      - role: user
    lacks:
    - GPT-5
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
- step: 1
  request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash-image:generateContent
  must:
    json:
      generationConfig:
        responseModalities:
        - TEXT
        - IMAGE
  response:
    headers:
      content-type: application/json
    body: |
      {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}
...
