import json

import ocx
from ocx.runtime.turn import Access


async def test_details_are_joined_and_return_only_to_the_model_that_made_them(answering):
    pieces = [{"text": "One"}, {"text": " two."}, {"signature": "first"}, {"text": "Three."}, {"signature": "second"}]
    deltas = [*({"reasoning_details": [{"type": "reasoning.text", **each}]} for each in pieces), {"content": "Hi."}]
    body = "".join(f"data: {json.dumps({'choices': [{'delta': each}]})}\n\n" for each in deltas) + "data: [DONE]\n\n"
    adapter = answering({"adapter": "openai-chat"}, {"body": body})
    question = ocx.Message("user", "Hello?")
    answer = ocx.fold([event async for event in adapter.generate(ocx.Request("a", [question]))])

    def returned_to(model):
        sent = adapter.build_request(ocx.Request(model, [question, answer.message, question]), Access())
        return json.loads(sent.body)["messages"][1].get("reasoning_details")

    assert returned_to("a") == [
        {"type": "reasoning.text", "text": "One two.", "signature": "first"},
        {"type": "reasoning.text", "text": "Three.", "signature": "second"},
    ]
    assert returned_to("b") is None
