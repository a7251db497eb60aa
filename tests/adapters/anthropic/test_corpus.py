import pytest

import ocx
from ocx.harness.wires.anthropic.validator import problems

KINDS = ["anthropic", "anthropic-sdk"]
INPUT_COUNTS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


async def disagreement(adapter, case):
    expect = case["expect"]
    request = ocx.Request("m", [ocx.Message("user", "hi")], stream=case["stream"])
    answer = ocx.fold([event async for event in adapter.generate(request)])
    end = answer.terminal
    if expect is None:  # The vendor's SDK trips over what follows the answer.
        return None if end.type == "done" and answer.text else end
    if "status" in expect:
        return None if end.type == "error" and end.params.status == expect["status"] else end
    usage = expect["usage"]
    pairs = {
        "text": (expect["text"], answer.text),
        "reasoning": (expect["reasoning"], answer.reasoning),
        "calls": (
            [(call["id"], call["name"], call["arguments"]) for call in expect["tool_calls"]],
            [(call.id, call.name, call.arguments) for call in answer.calls],
        ),
        "end": ((expect["terminal"], expect["finish"]), (end.type, getattr(end, "reason", None))),
        "usage": (
            (sum(usage.get(key) or 0 for key in INPUT_COUNTS), usage["output_tokens"], usage.get(INPUT_COUNTS[1])),
            end.usage and (end.usage.input_tokens, end.usage.output_tokens, end.usage.cached_input_tokens),
        ),
    }
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


@pytest.mark.parametrize("kind", KINDS)
async def test_every_recorded_answer_agrees_with_the_vendors_sdk(corpus, answering, kind):
    cases = [case for case in corpus("anthropic") if case["kind"] == "generate"]
    found = {case["id"]: await disagreement(answering({"adapter": kind}, case["response"]), case) for case in cases}
    assert len(found) > 100
    assert {name: difference for name, difference in found.items() if difference} == {}


@pytest.mark.parametrize("kind", KINDS)
async def test_every_recorded_model_list_agrees(corpus, answering, kind):
    cases = [case for case in corpus("anthropic") if case["kind"] == "models"]
    assert cases
    for case in cases:
        models = await answering({"adapter": kind}, case["response"]).list_models()
        assert [model.id for model in models] == case["expect"]["models"]
        assert all(model.name and model.context_limit and model.vision for model in models)


def test_every_request_that_was_taken_passes_the_validator(corpus):
    taken = [case for case in corpus("anthropic") if case["response"]["status"] == 200 and case["request"]["body"]]
    found = {case["id"]: list(problems(case["request"]["body"], {"anthropic-version": "2023-06-01"})) for case in taken}
    assert len(found) > 80
    assert {name: refused for name, refused in found.items() if refused} == {}
