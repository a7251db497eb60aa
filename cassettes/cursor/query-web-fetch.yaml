version: 1
provider: cursor
about: A web fetch is query 9. It blocks the turn until field 9 of the response approves or rejects it.
provenance:
  kind: authored
  source: the behaviour and the schema of @cursor/sdk 1.5.3
level: recommended
steps:
- request:
    model: composer-2.5
    messages:
    - role: user
      content: Hello?
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /agent.v1.AgentService/Run
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.cursor.AgentServerMessage
    body: |
      interaction_query { id: 3 web_fetch { } }
      wait interaction_response { id: 3 web_fetch {} }
      interaction_update { text_delta { text: "Fine." } }
      interaction_update { turn_ended { } }
      end {}
    completeAt: 36
