version: 1
provider: devin
about: Cognition denies a request whose tool descriptions hold certain phrases.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
    tools:
    - name: task
      description: Stops a task. Takes a task_id parameter identifying the task.
      parameters:
        type: object
        properties: {}
    - name: exec
      description: runs a command in a  PTY returning output or a session ID for ongoing interaction.
      parameters:
        type: object
        properties: {}
    - name: stdin
      description: Writes characters to an existing unified exec session and returns recent output.
      parameters:
        type: object
        properties: {}
  expect:
    text: Fine.
    finish: stop
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  must:
    contains:
    - task_id
    - PTY
    - exec session
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      message_id: "bot-1"
      delta_text: "Fine."
      stop_reason: STOP
      usage { input_tokens: 9 output_tokens: 2 }
      end {}
    completeAt: 49
