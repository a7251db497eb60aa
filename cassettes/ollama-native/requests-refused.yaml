version: 1
provider: ollama-native
about: What Ollama would ignore, or take for something else, is refused before it is sent.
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
    - role: user
      content: Hello?
    maxTokens: 0
  expect:
    error: INVALID_REQUEST
    requests: 0
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    responseFormat:
      type: json_schema
  expect:
    error: INVALID_REQUEST
    requests: 0
- request:
    model: test-model
    messages:
    - role: system
      content: ''
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    prompt: ''
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    prompt: Once
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    prompt: Once
    assistantPrefill: a
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: odd
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
    - role: assistant
      content:
      - type: tool_call
        id: ''
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: ''
        content: Rain.
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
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
        id: call_1
        name: get_weather
        arguments:
          city: Oslo
    - role: tool
      content:
      - type: tool_result
        id: call_1
        content: Rain.
      - type: tool_result
        id: call_1
        content: Rain.
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    messages:
    - role: user
      content:
      - type: image
        url: data:image/png;base64,a!bcd
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: test-model
    messages:
    - role: user
      content:
      - type: image
        url: data:image/png;base64,
  expect:
    error: UNSUPPORTED
    requests: 0
