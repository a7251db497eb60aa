version: 1
provider: google
about: A path that is none, or that does not fit the earlier ones, releases no call. Nor does a call inside a call.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
config:
  googleMode: vertex
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: PROTOCOL_ERROR
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: PROTOCOL_ERROR
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: PROTOCOL_ERROR
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: PROTOCOL_ERROR
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: PROTOCOL_ERROR
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: get_weather
      description: The weather.
      parameters:
        type: object
        properties:
          city:
            type: string
  expect:
    error: PROTOCOL_ERROR
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$","numberValue":1}],"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

- step: 1
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"partialArgs":[{"jsonPath":"x.a","numberValue":1}],"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

- step: 2
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$.a[b","numberValue":1}],"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

- step: 3
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$.a","numberValue":1},{"jsonPath":"$.a[0]","numberValue":1}],"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

- step: 4
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$.a[0]","numberValue":1},{"jsonPath":"$.a.b","numberValue":1}],"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

- step: 5
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"text":""}]},"finishReason":"STOP"}]}

...
