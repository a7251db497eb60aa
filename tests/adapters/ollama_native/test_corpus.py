import ocx

CONFIG = {"adapter": "ollama-native"}


async def test_every_recorded_answer_agrees_with_the_vendors_sdk(corpus, answering):
    cases = [case for case in corpus("ollama-native") if case["kind"] == "generate" and case["expect"]]
    assert len(cases) > 20
    for case in cases:
        expect = case["expect"]
        request = ocx.Request("m", [ocx.Message("user", "hi")], stream=case["stream"])
        answer = ocx.fold([event async for event in answering(CONFIG, case["response"]).generate(request)])
        end = answer.terminal
        if "status" in expect:
            assert end.params.status == expect["status"], case["id"]
            continue
        assert expect == {
            "text": answer.text,
            "reasoning": answer.reasoning,
            "tool_calls": [{"name": call.name, "arguments": call.arguments, "id": call.id} for call in answer.calls],
            "finish": end.reason,
            "usage": {"prompt_eval_count": end.usage.input_tokens, "eval_count": end.usage.output_tokens},
            "terminal": end.type,
        }, case["id"]


async def test_every_recorded_model_list_agrees(corpus, answering):
    cases = [case for case in corpus("ollama-native") if case["kind"] == "models"]
    assert cases
    for case in cases:
        models = await answering(CONFIG, case["response"]).list_models()
        assert [model.id for model in models] == case["expect"]["models"]
