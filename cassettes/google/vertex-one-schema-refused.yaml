version: 1
provider: google
about: Only the schema that a 400 blames is taken out. A 400 that blames nothing which was sent is final.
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
    - name: f
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
    - name: g
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
    - name: h
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
  expect:
    text: Fine.
    finish: stop
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: f
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
    - name: g
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
    - name: h
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
  expect:
    text: Fine.
    finish: stop
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: INVALID_REQUEST
    requests: 1
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    error: INVALID_REQUEST
    requests: 1
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    tools:
    - name: f
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
    - name: g
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
    - name: h
      description: Does it.
      parameters:
        type: object
        properties:
          a:
            type: string
  expect:
    error: INVALID_REQUEST
    requests: 1
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"error":{"code":400,"status":"INVALID_ARGUMENT","message":"tools[0].function_declarations[1].parameters: too complex."}}
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    json:
      tools:
      - functionDeclarations:
        - parameters:
            properties:
              a:
                type: string
        - parameters:
            properties:
              a: null
        - parameters:
            properties:
              a:
                type: string
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}

    completeAt: 100
- step: 1
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"error":{"code":400,"status":"INVALID_ARGUMENT","message":"tools.0.custom.input_schema: invalid."}}
- step: 1
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  must:
    json:
      tools:
      - functionDeclarations:
        - parameters:
            properties:
              a: null
        - parameters:
            properties:
              a:
                type: string
        - parameters:
            properties:
              a:
                type: string
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"text":"Fine."}]},"finishReason":"STOP"}]}

    completeAt: 100
- step: 2
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"error":{"code":400,"status":"INVALID_ARGUMENT","message":"function_declarations[0].parameters: too complex."}}
- step: 3
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"error":{"code":400,"status":"INVALID_ARGUMENT","message":"thinking_config is not supported."}}
- step: 4
  request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    status: 400
    headers:
      content-type: application/json
    body: |
      {"error":{"code":400,"status":"INVALID_ARGUMENT","message":"Bad."}}
...
