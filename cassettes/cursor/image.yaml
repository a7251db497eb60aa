version: 1
provider: cursor
about: An image of the newest message travels with it. A client may encode it anew.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: user
      content:
      - type: text
        text: What is this?
      - type: image
        url: data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==
  expect:
    text: A green dot.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      message:
        selectedContext:
          selectedImages:
          - mimeType: image/*
            format: '*'
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "A green dot." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 32
