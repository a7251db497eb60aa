version: 1
provider: google
about: An unstreamed answer.
provenance:
  kind: authored
  source: the Gemini protocol
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
    stream: false
  expect:
    text: Hello there.
    finish: stop
    usage:
      inputTokens: 9
      outputTokens: 4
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
            "text": "Hello there."
           }
          ],
          "role": "model"
         },
         "finishReason": "STOP"
        }
       ],
       "usageMetadata": {
        "promptTokenCount": 9,
        "candidatesTokenCount": 4
       }
      }
...
