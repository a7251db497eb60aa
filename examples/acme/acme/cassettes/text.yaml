version: 1
provider: acme
provenance: {kind: authored, source: chat.proto}
steps:
- request:
    model: acme-1
    messages: [{role: user, content: "Hello?"}]
  expect: {text: Hello there., finish: stop}
exchanges:
- request: {method: POST, path: /acme.v1.Chat/Generate}
  response:
    headers: {content-type: application/connect+proto}
    notation: connect:acme.v1.Event
    body: |
      text: "Hello"
      text: " there."
      finish { reason: "stop" input_tokens: 4 output_tokens: 3 }
      end {}
