version: 1
provider: openai-responses
about: Lines end in CRLF, and no space follows a colon.
level: recommended
provenance:
  kind: authored
  source: the Responses protocol
steps:
- request:
    model: test-model
    messages:
    - role: user
      content: Hello?
  expect:
    text: Known text.
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: "event:response.created\r\ndata:{\"type\":\"response.created\",\"response\":{\"id\":\"resp_1\",\"object\":\"response\"\
      ,\"created_at\":1800000000,\"status\":\"in_progress\",\"error\":null,\"incomplete_details\":null,\"model\":\"test-model\"\
      ,\"output\":[],\"parallel_tool_calls\":true,\"tool_choice\":\"auto\",\"tools\":[],\"usage\":null},\"sequence_number\"\
      :0}\r\n\r\nevent:response.output_item.added\r\ndata:{\"type\":\"response.output_item.added\",\"output_index\":0,\"item\"\
      :{\"id\":\"msg_1\",\"type\":\"message\",\"status\":\"in_progress\",\"role\":\"assistant\",\"content\":[]},\"sequence_number\"\
      :1}\r\n\r\nevent:response.content_part.added\r\ndata:{\"type\":\"response.content_part.added\",\"part\":{\"type\":\"\
      output_text\",\"text\":\"\",\"annotations\":[]},\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\"\
      :2}\r\n\r\nevent:response.output_text.delta\r\ndata:{\"type\":\"response.output_text.delta\",\"delta\":\"Known\",\"\
      logprobs\":[],\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\":3}\r\n\r\nevent:response.output_text.delta\r\
      \ndata:{\"type\":\"response.output_text.delta\",\"delta\":\" text.\",\"logprobs\":[],\"content_index\":0,\"item_id\"\
      :\"msg_1\",\"output_index\":0,\"sequence_number\":4}\r\n\r\nevent:response.output_text.done\r\ndata:{\"type\":\"response.output_text.done\"\
      ,\"text\":\"Known text.\",\"logprobs\":[],\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\"\
      :5}\r\n\r\nevent:response.content_part.done\r\ndata:{\"type\":\"response.content_part.done\",\"part\":{\"type\":\"output_text\"\
      ,\"text\":\"Known text.\",\"annotations\":[]},\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\"\
      :6}\r\n\r\nevent:response.output_item.done\r\ndata:{\"type\":\"response.output_item.done\",\"output_index\":0,\"item\"\
      :{\"id\":\"msg_1\",\"type\":\"message\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\"\
      ,\"text\":\"Known text.\",\"annotations\":[]}]},\"sequence_number\":7}\r\n\r\nevent:response.completed\r\ndata:{\"type\"\
      :\"response.completed\",\"response\":{\"id\":\"resp_1\",\"object\":\"response\",\"created_at\":1800000000,\"status\"\
      :\"completed\",\"error\":null,\"incomplete_details\":null,\"model\":\"test-model\",\"output\":[{\"id\":\"msg_1\",\"\
      type\":\"message\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\",\"text\":\"\
      Known text.\",\"annotations\":[]}]}],\"parallel_tool_calls\":true,\"tool_choice\":\"auto\",\"tools\":[],\"usage\":{\"\
      input_tokens\":11,\"input_tokens_details\":{\"cached_tokens\":0,\"cache_write_tokens\":0},\"output_tokens\":7,\"output_tokens_details\"\
      :{\"reasoning_tokens\":0},\"total_tokens\":18}},\"sequence_number\":8}\r\n\r\n"
    completeAt: 2406
