version: 1
provider: devin
about: Thinking, text, the stop reason and every count, in bytes that our schema did not write.
provenance:
  kind: authored
  source: third-party descriptions of Devin's unofficial protocol
steps:
- request:
    model: swe-1-6
    messages:
    - role: user
      content: Hello?
  expect:
    text: Once upon
    reasoning: Hm.
    finish: length
    usage:
      inputTokens: 183929
      outputTokens: 40
      cachedInputTokens: 182211
      cacheWriteTokens: 100
exchanges:
- request:
    method: POST
    path: /exa.api_server_pb.ApiServerService/GetChatMessage
  response:
    headers:
      content-type: application/connect+proto
    notation: connect:ocx.devin.GetChatMessageResponse
    body: |
      # The message id: 0a 05 'bot-1'
      raw AAAAAAcKBWJvdC0x
      # Thinking: 4a 03 'Hm.'
      raw AAAAAAVKA0htLg==
      # Text: 1a 09 'Once upon'
      raw AAAAAAsaCU9uY2UgdXBvbg==
      # The output limit: 28 03
      raw AAAAAAIoAw==
      # Usage: 3a 0b 10 d2 0c 18 28 20 64 28 c3 8f 0b
      raw AAAAAA06CxDSDBgoIGQow48L
      end {}
...
