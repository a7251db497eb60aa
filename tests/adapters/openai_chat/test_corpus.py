import pytest

import ocx
from ocx.harness.wires.openai_chat.validator import problems

CONFIG = {"adapter": "openai-chat"}


async def disagreement(adapter, case):
    expect = case["expect"]
    request = ocx.Request("m", [ocx.Message("user", "hi")], stream=case["stream"])
    answer = ocx.fold([event async for event in adapter.generate(request)])
    end = answer.terminal
    if "status" in expect:
        return None if end.type == "error" and end.params.status == expect["status"] else end
    # A call whose arguments were cut off is never released, and is an error unless the provider said `length`.
    whole = [call for call in expect["tool_calls"] if "arguments_raw" not in call]
    if (
        expect["finish"] == "length"
        and whole
        and whole[-1]["arguments"] == {}
        and '"{}"' not in case["response"]["body"]
    ):
        # The SDK reads empty argument text as `{}`. At the output limit, it is a call cut off before its arguments.
        whole.pop()
    cut_unannounced = len(whole) < len(expect["tool_calls"]) and expect["finish"] != "length"
    wanted = {
        "text": expect["text"] + (expect.get("refusal") or ""),
        "reasoning": expect["reasoning"],
        "calls": [(call["name"], call["arguments"] or {}) for call in whole],
        "terminal": "error" if cut_unannounced else expect["terminal"],
    }
    seen = {
        "text": answer.text,
        "reasoning": answer.reasoning,
        "calls": [(call.name, call.arguments) for call in answer.calls],
        "terminal": end.type,
    }
    if end.type == "done":
        wanted["reason"], seen["reason"] = expect["finish"] or None, end.reason
        wanted["ids"] = [call.get("id") or mine.id for call, mine in zip(whole, answer.calls, strict=False)]
        seen["ids"] = [call.id for call in answer.calls]
        if usage := expect["usage"]:
            # xAI leaves reasoning out of `completion_tokens`, and the contract counts it in.
            beside = usage["completion_tokens_details"]["reasoning_tokens"] if case["host"] == "api.x.ai" else 0
            wanted["usage"] = (usage["prompt_tokens"], usage["completion_tokens"] + beside)
            seen["usage"] = end.usage and (end.usage.input_tokens, end.usage.output_tokens)
    return {key: (wanted[key], seen[key]) for key in wanted if wanted[key] != seen[key]}


async def test_every_recorded_answer_agrees_with_the_vendors_sdk(corpus, answering):
    cases = [case for case in corpus("openai-chat") if case["kind"] == "generate" and case["expect"]]
    found = {case["id"]: await disagreement(answering(CONFIG, case["response"]), case) for case in cases}
    assert len(found) > 200
    assert {name: difference for name, difference in found.items() if difference} == {}


async def test_every_recorded_model_list_agrees(corpus, answering):
    cases = [case for case in corpus("openai-chat") if case["kind"] == "models"]
    assert cases
    for case in cases:
        adapter = answering(CONFIG, case["response"])
        if case["expect"]["terminal"] == "done":
            assert [model.id for model in await adapter.list_models()] == case["expect"]["models"]
        else:
            with pytest.raises(ocx.AppError) as raised:
                await adapter.list_models()
            assert raised.value.params.status == case["expect"]["status"]


def test_the_validator_takes_every_request_that_a_real_provider_took(corpus):
    taken = [case for case in corpus("openai-chat") if case["request"]["body"] and case["response"]["status"] == 200]
    assert len(taken) > 100
    assert {case["id"]: found for case in taken if (found := list(problems(case["request"]["body"])))} == {}
