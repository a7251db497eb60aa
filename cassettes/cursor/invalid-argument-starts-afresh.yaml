version: 1
provider: cursor
about: An external model's early invalid_argument is tried once more, in a new conversation.
provenance:
  kind: authored
  source: public descriptions of Cursor's unofficial agent protocol
level: recommended
features: [presets]
steps:
- request:
    model: claude-4.5-sonnet
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
    requests: 2
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      conversation: 1
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      end {"error":{"code":"invalid_argument","message":"Error"}}
    completeAt: 60
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  must:
    json:
      conversation: 2
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 25
