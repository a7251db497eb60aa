version: 1
provider: devin
about: Stop reasons 1 to 13, in bytes that our schema did not write.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
level: recommended
features:
- presets
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: length
    reason: incomplete
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: stop
    reason: stop
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: length
    reason: max_tokens
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: stop
    reason: min_log_prob
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: length
    reason: max_newlines
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: incomplete
    reason: exit_scope
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error: SERVER_ERROR
    retryable: true
    params:
      detail: stop reason nonfinite_logit_or_prob
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: incomplete
    reason: first_non_whitespace_line
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: incomplete
    reason: partial
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: stop
    reason: tool_calls
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: content_filter
    reason: content_filter
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    finish: incomplete
    reason: non_insertion
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: So
    error: SERVER_ERROR
    retryable: true
    params:
      detail: stop reason error
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 1: 1a 02 'So' 28 01
      raw AAAAAAYaAlNvKAE=
      end {}
- step: 1
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 2: 1a 02 'So' 28 02
      raw AAAAAAYaAlNvKAI=
      end {}
- step: 2
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 3: 1a 02 'So' 28 03
      raw AAAAAAYaAlNvKAM=
      end {}
- step: 3
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 4: 1a 02 'So' 28 04
      raw AAAAAAYaAlNvKAQ=
      end {}
- step: 4
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 5: 1a 02 'So' 28 05
      raw AAAAAAYaAlNvKAU=
      end {}
- step: 5
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 6: 1a 02 'So' 28 06
      raw AAAAAAYaAlNvKAY=
      end {}
- step: 6
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 7: 1a 02 'So' 28 07
      raw AAAAAAYaAlNvKAc=
      end {}
- step: 7
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 8: 1a 02 'So' 28 08
      raw AAAAAAYaAlNvKAg=
      end {}
- step: 8
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 9: 1a 02 'So' 28 09
      raw AAAAAAYaAlNvKAk=
      end {}
- step: 9
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 10: 1a 02 'So' 28 0a
      raw AAAAAAYaAlNvKAo=
      end {}
- step: 10
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 11: 1a 02 'So' 28 0b
      raw AAAAAAYaAlNvKAs=
      end {}
- step: 11
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 12: 1a 02 'So' 28 0c
      raw AAAAAAYaAlNvKAw=
      end {}
- step: 12
  request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # Text and stop reason 13: 1a 02 'So' 28 0d
      raw AAAAAAYaAlNvKA0=
      end {}
...
