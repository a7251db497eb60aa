version: 1
provider: google
about: Thoughts stay out of an unstreamed answer's text.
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
    reasoning:
      effort: low
  expect:
    text: Four.
    reasoning: Two and two.
    finish: stop
    usage:
      inputTokens: 9
      outputTokens: 32
      reasoningTokens: 30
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
            "text": "Two and two.",
            "thought": true
           },
           {
            "text": "Four."
           }
          ],
          "role": "model"
         },
         "finishReason": "STOP"
        }
       ],
       "usageMetadata": {
        "promptTokenCount": 9,
        "candidatesTokenCount": 2,
        "thoughtsTokenCount": 30
       }
      }
...
