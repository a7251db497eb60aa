version: 1
provider: openai-responses
about: Audio is the raw body, in chunks whose lengths are no multiple of three.
provenance:
  kind: authored
  source: OpenAI's API reference
steps:
- op: speech
  request:
    model: gpt-4o-mini-tts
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
  must:
    json:
      model: gpt-4o-mini-tts
      input: Good morning.
      voice: coral
      response_format: wav
  response:
    headers:
      content-type: audio/wav
    bodyBase64: |
      UklGRqQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YYAAAAAAAgQGCAoMDhASFBYY
      GhweICIkJigqLC4wMjQ2ODo8PkBCREZISkxOUFJUVlhaXF5gYmRmaGpsbnBydHZ4enx+gIKEhoiK
      jI6QkpSWmJqcnqCipKaoqqyusLK0tri6vL7AwsTGyMrMztDS1NbY2tze4OLk5ujq7O7w8vT2+Pr8
      /g==
    chunks: 44 64 64
    gapsMs: 0 3 3
