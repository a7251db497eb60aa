version: 1
provider: openai-chat
about: Mistral wraps the audio in JSON.
provenance:
  kind: authored
  source: the shape of Mistral's answers
level: recommended
steps:
- op: speech
  request:
    model: voxtral-mini-tts-latest
    input: Good morning.
    voice: coral
    format: wav
  expect:
    media:
    - !!binary |
      UklGRqQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YYAAAAAAAgQGCAoMDhASFBYY
      GhweICIkJigqLC4wMjQ2ODo8PkBCREZISkxOUFJUVlhaXF5gYmRmaGpsbnBydHZ4enx+gIKEhoiK
      jI6QkpSWmJqcnqCipKaoqqyusLK0tri6vL7AwsTGyMrMztDS1NbY2tze4OLk5ujq7O7w8vT2+Pr8
      /g==
exchanges:
- request:
    method: POST
    path: /v1/audio/speech
  response:
    headers:
      content-type: application/json; charset=utf-8
    body: '{"audio_data":"UklGRqQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YYAAAAAAAgQGCAoMDhASFBYYGhweICIkJigqLC4wMjQ2ODo8PkBCREZISkxOUFJUVlhaXF5gYmRmaGpsbnBydHZ4enx+gIKEhoiKjI6QkpSWmJqcnqCipKaoqqyusLK0tri6vL7AwsTGyMrMztDS1NbY2tze4OLk5ujq7O7w8vT2+Pr8/g=="}'
