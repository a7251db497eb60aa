import json

import ocx
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.wires.google import WIRE


async def answer_to(answering, case):
    config = {"adapter": "google", "googleMode": "vertex" if "aiplatform" in case["host"] else "ai-studio"}
    request = ocx.Request("m", [ocx.Message("user", "hi")], stream=case["stream"])
    return ocx.fold([event async for event in answering(config, case["response"]).generate(request)])


async def test_every_recorded_answer_agrees_with_the_vendors_sdk(corpus, answering):
    cases = [case for case in corpus("google") if case["kind"] == "generate" and case["expect"]]
    assert len(cases) > 90
    for case in cases:
        answer, expect = await answer_to(answering, case), case["expect"]
        end = answer.terminal
        assert end.type == expect["terminal"], case["id"]
        if "status" in expect:
            assert end.params.status == expect["status"], case["id"]
            continue
        assert (answer.text, answer.reasoning, end.reason) == (expect["text"], expect["reasoning"], expect["finish"])
        for call, wanted in zip(answer.calls, expect["tool_calls"], strict=True):
            assert (call.name, call.arguments) == (wanted["name"], wanted["arguments"] or {}), case["id"]
            assert wanted.get("id") in (None, call.id)
        if "promptTokenCount" in (usage := expect["usage"] or {}):
            output = usage.get("candidatesTokenCount", 0) + usage.get("thoughtsTokenCount", 0)
            assert (end.usage.input_tokens, end.usage.output_tokens) == (usage["promptTokenCount"], output), case["id"]


async def test_what_the_sdk_cannot_read_is_read(corpus, answering):
    """Arrays of chunks, enums as numbers, and streamed arguments."""
    cases = [case for case in corpus("google") if not case["expect"]]
    assert cases
    for case in cases:
        answer = await answer_to(answering, case)
        assert answer.terminal.reason == "STOP", case["id"]
        assert bool(answer.calls) == ("functionCall" in case["response"]["body"])
        assert all(call.arguments for call in answer.calls) and (answer.calls or answer.text)


async def test_every_recorded_model_list_agrees(corpus, answering):
    cases = [case for case in corpus("google") if case["kind"] == "models"]
    assert cases
    for case in cases:
        models = await answering({"adapter": "google"}, case["response"]).list_models()
        assert [f"models/{model.id}" for model in models] == case["expect"]["models"]


def test_the_validator_takes_every_request_that_google_took(corpus):
    taken = [case for case in corpus("google") if case["request"]["body"] and case["response"]["status"] == 200]
    assert len(taken) > 80
    found = {}
    for case in taken:
        received = ReceivedRequest("POST", case["request"]["path"], body=json.dumps(case["request"]["body"]).encode())
        assert WIRE.read_request(received)
        found[case["id"]] = list(WIRE.problems(received))
    assert {name: problems for name, problems in found.items() if problems} == {}
