version: 1
provider: google
about: Cloud Code Assist has an id for each tier of some models, and holds only Gemini to a format.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- request:
    model: gemini-3.1-pro
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: low
    responseFormat:
      type: json_object
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    reasoning:
      effort: high
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
    toolChoice: none
    stream: false
  expect:
    text: Fine.
    finish: stop
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: Hello?
    responseFormat:
      type: json_object
  expect:
    error: UNSUPPORTED
    requests: 0
- request:
    model: gemini-2.5-flash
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
    path: /v1internal:generateContent
  must:
    json:
      model: gemini-3.1-pro-low
      request:
        generationConfig:
          thinkingConfig: null
          responseMimeType: application/json
  response:
    headers:
      content-type: application/json
    body: |
      {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}
- step: 1
  request:
    method: POST
    path: /v1internal:generateContent
  must:
    json:
      request:
        tools: null
        generationConfig:
          thinkingConfig:
            thinkingLevel: null
            thinkingBudget: 16384
  response:
    headers:
      content-type: application/json
    body: |
      {"response":{"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}}
...
