import json

import pytest

import ocx

KINDS = ["openai-responses", "azure-openai"]


async def disagreement(adapter, case):
    expect = case["expect"]
    request = ocx.Request("m", [ocx.Message("user", "hi")], stream=case["stream"])
    answer = ocx.fold([event async for event in adapter.generate(request)])
    end = answer.terminal
    if "status" in expect:
        return None if end.type == "error" and end.params.status == expect["status"] else end
    whole = [call for call in expect["tool_calls"] if "arguments_raw" not in call]
    wanted = {
        "text": expect["text"] + (expect.get("refusal") or ""),
        "reasoning": expect["reasoning"],
        "calls": [(call["id"], call["name"], call["arguments"] or {}) for call in whole],
        "terminal": expect["terminal"],
    }
    seen = {
        "text": answer.text,
        "reasoning": answer.reasoning,
        "calls": [(call.id, call.name, call.arguments) for call in answer.calls],
        "terminal": end.type,
    }
    if end.type == "done":
        wanted["reason"], seen["reason"] = expect.get("finish_detail") or expect["finish"], end.reason
        if usage := expect["usage"]:
            wanted["usage"] = (usage["input_tokens"], usage["output_tokens"])
            seen["usage"] = end.usage and (end.usage.input_tokens, end.usage.output_tokens)
    return {key: (wanted[key], seen[key]) for key in wanted if wanted[key] != seen[key]}


@pytest.mark.parametrize("kind", KINDS)
async def test_every_recorded_answer_agrees_with_the_vendors_sdk(corpus, answering, kind):
    cases = corpus("openai-responses")
    found = {case["id"]: await disagreement(answering({"adapter": kind}, case["response"]), case) for case in cases}
    assert len(found) > 100
    assert {name: difference for name, difference in found.items() if difference} == {}


async def test_every_recorded_answer_is_relayed_unchanged(corpus, answering):
    for case in corpus("openai-responses"):
        adapter, body = answering({"adapter": KINDS[0]}, case["response"]), case["response"]["body"]
        *events, end = [event async for event in adapter.relay({"model": "m", "input": "hi", "stream": case["stream"]})]
        assert end.type == case["expect"]["terminal"], case["id"]
        if end.type == "done":
            lines = [line[5:] for line in body.split("\n") if line.startswith("data:") and "[DONE]" not in line[:14]]
            sent = [json.loads(each) for each in lines or [body]]
            uncut = [each for each in sent if not is_cut_call(each)]
            assert [json.loads(bytes(each.data)) for each in events if each.type != "heartbeat"] == uncut, case["id"]


def is_cut_call(event):
    item = event.get("item") or {}
    return (item.get("type"), item.get("status")) == ("function_call", "incomplete")


@pytest.mark.parametrize("kind", KINDS)
async def test_every_recorded_model_list_agrees(corpus, answering, kind):
    """`GET /models` is one endpoint for both of OpenAI's wires."""
    cases = [case for case in corpus("openai-chat") if case["kind"] == "models" and "models" in case["expect"]]
    assert cases
    for case in cases:
        models = await answering({"adapter": kind}, case["response"]).list_models()
        assert [model.id for model in models] == case["expect"]["models"]
