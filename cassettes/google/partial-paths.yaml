version: 1
provider: google
about: Streamed arguments may follow whole ones, have quoted names with escapes, and end inside a string.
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
    calls:
    - name: get_weather
      arguments:
        a: 1
        b"c: true
        d'e:
        - - 0
        s: Oslo
        t: R
    - name: get_weather
      arguments:
        city: Rome
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1/publishers/google/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: text/event-stream
    body: |+
      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","args":{"a":1},"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$[\"b\\\"c\"]","boolValue":true},{"jsonPath":"$['d\\'e'][0][0]","numberValue":0},{"jsonPath":"$.s","stringValue":"Os","willContinue":true},{"jsonPath":"$.t","stringValue":"R","willContinue":true}],"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"partialArgs":[{"jsonPath":"$.s","stringValue":"lo","willContinue":true},{"jsonPath":"$.t"},{"jsonPath":"$.u"}],"willContinue":true}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[{"functionCall":{"name":"get_weather","args":{"city":"Rome"}}}]}}]}

      data: {"candidates":[{"content":{"role":"model","parts":[]},"finishReason":"OTHER"}]}

    completeAt: 973
