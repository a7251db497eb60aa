version: 1
provider: google
about: A proxy drops alt=sse, and the chunks come as one array.
provenance:
  kind: authored
  source: the Gemini protocol
level: recommended
steps:
- request:
    model: gemini-2.5-flash
    messages:
    - role: user
      content: Hello?
  expect:
    text: In an array.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1beta/models/gemini-2.5-flash:streamGenerateContent?alt=sse
  response:
    headers:
      content-type: application/json
    body: |
      [
       {
        "candidates": [
         {
          "content": {
           "parts": [
            {
             "text": "In an"
            }
           ],
           "role": "model"
          }
         }
        ]
       },
       {
        "candidates": [
         {
          "content": {
           "parts": [
            {
             "text": " array."
            }
           ],
           "role": "model"
          },
          "finishReason": "STOP"
         }
        ]
       }
      ]
...
