version: 1
provider: google
about: An unstreamed call.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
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
    stream: false
  expect:
    calls:
    - name: get_weather
      arguments:
        city: Paris
    finish: tool_calls
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:generateContent
  response:
    headers:
      content-type: application/json
    body: |
      {
       "candidates": [
        {
         "content": {
          "parts": [
           {
            "functionCall": {
             "name": "get_weather",
             "args": {
              "city": "Paris"
             }
            }
           }
          ],
          "role": "model"
         },
         "finishReason": "STOP"
        }
       ],
       "usageMetadata": {
        "promptTokenCount": 30,
        "candidatesTokenCount": 12,
        "totalTokenCount": 42
       }
      }
...
