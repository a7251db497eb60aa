version: 1
provider: google
about: An unstreamed answer, from a model whose id names the effort.
provenance:
  kind: authored
  source: a description of Cloud Code Assist's private protocol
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
    stream: false
    reasoning:
      effort: low
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1internal:generateContent
  must:
    json:
      model: gemini-3.1-pro-low
    lacks:
    - thinkingConfig
  response:
    headers:
      content-type: application/json
    body: |
      {
       "response": {
        "candidates": [
         {
          "content": {
           "parts": [
            {
             "text": "Fine."
            }
           ],
           "role": "model"
          },
          "finishReason": "STOP"
         }
        ]
       }
      }
...
