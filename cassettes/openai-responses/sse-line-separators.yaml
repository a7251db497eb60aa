version: 1
provider: openai-responses
about: Here the text has U+2028, U+2029 or U+0085.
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
    text: "a\Lb\Pc\Nd"
    finish: stop
exchanges:
- request:
    method: POST
    path: /v1/responses
  response:
    headers:
      content-type: text/event-stream
    body: "event: response.created\ndata: {\"type\":\"response.created\",\"response\":{\"id\":\"resp_1\",\"object\":\"response\"\
      ,\"created_at\":1800000000,\"status\":\"in_progress\",\"error\":null,\"incomplete_details\":null,\"model\":\"test-model\"\
      ,\"output\":[],\"parallel_tool_calls\":true,\"tool_choice\":\"auto\",\"tools\":[],\"usage\":null},\"sequence_number\"\
      :0}\n\nevent: response.output_item.added\ndata: {\"type\":\"response.output_item.added\",\"output_index\":0,\"item\"\
      :{\"id\":\"msg_1\",\"type\":\"message\",\"status\":\"in_progress\",\"role\":\"assistant\",\"content\":[]},\"sequence_number\"\
      :1}\n\nevent: response.content_part.added\ndata: {\"type\":\"response.content_part.added\",\"part\":{\"type\":\"output_text\"\
      ,\"text\":\"\",\"annotations\":[]},\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\"\
      :2}\n\nevent: response.output_text.delta\ndata: {\"type\":\"response.output_text.delta\",\"delta\":\"a\Lb\",\"logprobs\"\
      :[],\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\":3}\n\nevent: response.output_text.delta\n\
      data: {\"type\":\"response.output_text.delta\",\"delta\":\"\Pc\Nd\",\"logprobs\":[],\"content_index\":0,\"item_id\"\
      :\"msg_1\",\"output_index\":0,\"sequence_number\":4}\n\nevent: response.output_text.done\ndata: {\"type\":\"response.output_text.done\"\
      ,\"text\":\"a\Lb\Pc\Nd\",\"logprobs\":[],\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\"\
      :5}\n\nevent: response.content_part.done\ndata: {\"type\":\"response.content_part.done\",\"part\":{\"type\":\"output_text\"\
      ,\"text\":\"a\Lb\Pc\Nd\",\"annotations\":[]},\"content_index\":0,\"item_id\":\"msg_1\",\"output_index\":0,\"sequence_number\"\
      :6}\n\nevent: response.output_item.done\ndata: {\"type\":\"response.output_item.done\",\"output_index\":0,\"item\":{\"\
      id\":\"msg_1\",\"type\":\"message\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\"\
      ,\"text\":\"a\Lb\Pc\Nd\",\"annotations\":[]}]},\"sequence_number\":7}\n\nevent: response.completed\ndata: {\"type\"\
      :\"response.completed\",\"response\":{\"id\":\"resp_1\",\"object\":\"response\",\"created_at\":1800000000,\"status\"\
      :\"completed\",\"error\":null,\"incomplete_details\":null,\"model\":\"test-model\",\"output\":[{\"id\":\"msg_1\",\"\
      type\":\"message\",\"status\":\"completed\",\"role\":\"assistant\",\"content\":[{\"type\":\"output_text\",\"text\":\"\
      a\Lb\Pc\Nd\",\"annotations\":[]}]}],\"parallel_tool_calls\":true,\"tool_choice\":\"auto\",\"tools\":[],\"usage\":{\"\
      input_tokens\":11,\"input_tokens_details\":{\"cached_tokens\":0,\"cache_write_tokens\":0},\"output_tokens\":7,\"output_tokens_details\"\
      :{\"reasoning_tokens\":0},\"total_tokens\":18}},\"sequence_number\":8}\n\n"
    completeAt: 2404
