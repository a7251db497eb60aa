version: 1
provider: openai-responses
about: The upload is multipart, and the file's name has its format's extension.
provenance:
  kind: authored
  source: OpenAI's API reference
steps:
- op: transcribe
  request:
    model: gpt-transcribe
    audioBase64: UklGRqQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YYAAAAAAAgQGCAoMDhASFBYYGhweICIkJigqLC4wMjQ2ODo8PkBCREZISkxOUFJUVlhaXF5gYmRmaGpsbnBydHZ4enx+gIKEhoiKjI6QkpSWmJqcnqCipKaoqqyusLK0tri6vL7AwsTGyMrMztDS1NbY2tze4OLk5ujq7O7w8vT2+Pr8/g==
    mime: audio/wav
  expect:
    result:
      text: Grüß Gott.
exchanges:
- request:
    method: POST
    path: /v1/audio/transcriptions
  must:
    headers:
      content-type: multipart/form-data*
    contains:
    - gpt-transcribe
    - .wav
    - WAVEfmt
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"text":"Grüß Gott.","languages":[{"code":"de"}],"usage":{"type":"duration","seconds":1}}'
