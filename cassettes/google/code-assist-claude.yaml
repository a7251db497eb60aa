version: 1
provider: google
about: Claude's calls are validated, keep their ids, may end with OTHER, and return after their thought.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
level: recommended
config:
  googleMode: cloud-code-assist
  project: my-project
steps:
- request:
    model: claude-sonnet-4-6
    messages:
    - role: user
      content: What is the weather in Paris and in Rome?
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
  expect:
    reasoning: Look.
    calls:
    - name: get_weather
      arguments:
        city: Paris
      id: toolu_1
    finish: tool_calls
- continues: true
  request:
    model: claude-sonnet-4-6
    messages:
    - role: tool
      content:
      - type: tool_result
        id: toolu_1
        content: Rain.
    tools:
    - name: get_weather
      description: The weather in a city.
      parameters:
        type: object
        properties:
          city:
            type: string
        required:
        - city
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"parts":[{"text":""}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":"Look.","thought":true}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":"","thought":true,"thoughtSignature":"YW4gb3BhcXVlIHNpZ25hdHVyZS4u"}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"functionCall":{"id":"toolu_1","name":"get_weather","args":{"city":"Paris"}}}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"OTHER"}]},"traceId":"t1"}

    completeAt: 688
- step: 1
  request:
    method: POST
    path: /v1internal:streamGenerateContent?alt=sse
  must:
    json:
      request:
        contents:
        - role: user
        - role: model
          parts:
          - {text: Look., thought: true}
          - {functionCall: {id: toolu_1}, thoughtSignature: YW4gb3BhcXVlIHNpZ25hdHVyZS4u}
        - role: user
        toolConfig:
          functionCallingConfig:
            mode: VALIDATED
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"response":{"candidates":[{"content":{"parts":[{"text":"Fine."}],"role":"model"}}]},"traceId":"t1"}

      data: {"response":{"candidates":[{"content":{"parts":[{"text":""}],"role":"model"},"finishReason":"STOP"}],"usageMetadata":{"promptTokenCount":12,"candidatesTokenCount":5}},"traceId":"t1"}

    completeAt: 296
