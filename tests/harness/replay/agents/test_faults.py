"""Fault plans, and where each fault falls in an answer."""

import base64
import json
import subprocess
import sys
from collections import Counter

import pytest

import ocx
from ocx.harness.cassette import storage
from ocx.harness.cassette.model import Exchange, WireRequest, WireResponse, json_response, sse_response
from ocx.harness.kit import CALLS, TEXT, Script
from ocx.harness.replay.faults import SWEPT, FaultPlan, sweep
from ocx.harness.wires import PROVIDERS, wire_for, wire_of

OTHER = WireRequest("GET", "/weather")
PLAIN = Exchange(request=OTHER, response=json_response({"sky": "clear"}))
EMPTY = Exchange(request=OTHER, response=WireResponse(status=204))


def turn(script, name="openai-chat", stream=True):
    [exchange] = wire_for(name).exchanges(script, ocx.Request("m", stream=stream))
    exchange.response.complete_at = None  # A recording has none.
    return exchange


def hit(plan, *exchanges):
    return [number for number, each in enumerate(exchanges, 1) if plan.due() and plan.apply(each)]


@pytest.mark.parametrize(
    ("settings", "numbers"),
    [
        ({}, [1, 2, 3, 4, 5]),
        ({"times": 2}, [1, 2]),
        ({"at": 2}, [2]),
        ({"at": [4, 1]}, [1, 4]),
        ({"at": range(2, 4)}, [2, 3]),
        ({"at": 2, "times": 3}, [2, 3, 4]),
        ({"at": (1, 4), "times": 2}, [1, 2, 4, 5]),
        ({"times": 9}, [1, 2, 3, 4, 5]),
    ],
)
def test_a_plan_chooses_its_requests(settings, numbers):
    plan = FaultPlan("cut", **settings)
    assert not plan.fired
    assert (hit(plan, *[PLAIN] * 5), plan.fired, plan.problems()) == (numbers, True, [])


def test_times_counts_only_the_answers_that_the_fault_fits():
    assert hit(FaultPlan("cut:arguments", times=1), PLAIN, turn(TEXT), turn(CALLS), turn(CALLS)) == [3]


@pytest.mark.parametrize(
    "fault",
    ["", "cutt", "cut:", "cut:-1", "cut:1.5", "cut:٣", "cut\n", "split", "split:0", "status", "status:200", "error:99"],
)
def test_an_unknown_fault_is_refused_with_the_known_ones(fault):
    with pytest.raises(ValueError, match=r"There is no fault .* Known: truncate"):
        FaultPlan(fault)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"fault": ["cut", "reset"]}, "the name of one fault"),
        ({"fault": "all"}, "only the pytest mark"),
        ({"times": [2]}, r"use fault_at=\[2\]"),
        *(({"times": value}, "fault_times must be a whole number") for value in (0, -1, True, "2", 1.5)),
        *(
            ({"at": value}, "fault_at must be the number")
            for value in (0, -1, True, "2", 1.5, [], [1, 0], [[1]], {1: 2})
        ),
    ],
)
def test_a_wrong_setting_is_refused(settings, said):
    with pytest.raises(ValueError, match=said):
        FaultPlan(**{"fault": "cut", **settings})


@pytest.mark.parametrize(
    ("fault", "at", "exchanges", "said"),
    [
        ("cut", None, [], "never fired: no request was answered"),
        ("cut", 3, [PLAIN, PLAIN], "never fired at request 3: only 2 requests were answered"),
        ("cut", [1, 2], [PLAIN], "never fired at request 2: only 1 request was answered"),
        ("cut:99999", None, [PLAIN], "request 1 was left whole, since its answer has only 15 bytes"),
        ("truncate:15", None, [PLAIN], "only 15 bytes"),
        ("split:15", None, [PLAIN], "only 15 bytes"),
        ("cut", None, [EMPTY], "has no body"),
        ("cut:arguments", 2, [turn(CALLS), turn(TEXT)], "request 2 was left whole, since its answer has no tool call"),
        ("error", None, [PLAIN], "not a generation request"),
        ("keep-alive", None, [turn(TEXT, "kiro")], "has no keep-alive"),
    ],
)
def test_a_fault_that_never_fired_is_a_problem(fault, at, exchanges, said):
    plan = FaultPlan(fault, at=at)
    hit(plan, *exchanges)
    [problem] = plan.problems()
    assert said in problem and repr(fault) in problem


def test_the_sweep_has_what_fits_each_request():
    text = Exchange(request=OTHER, response=WireResponse(headers={"content-type": "text/plain"}, body=b"Clear"))
    found = sweep([turn(CALLS), turn(TEXT), PLAIN, text, EMPTY])
    lacking = [set(SWEPT) - {fault for fault, at in found if at == number} for number in range(1, 6)]
    in_calls = {"truncate:arguments", "cut:arguments"}
    generic = {*in_calls, "error"}
    assert lacking == [set(), in_calls, generic, {*generic, "truncate"}, {*generic, "truncate", "cut", "reset"}]


@pytest.mark.parametrize("name", PROVIDERS)
def test_every_swept_fault_fires_and_ends_on_the_shipped_cassettes(name):
    wire, seen = wire_for(name), set()
    for path in [*wire.cassettes.glob("te*.yaml"), *wire.cassettes.glob("tool*.yaml")]:
        exchanges = [each for each in storage.load(path).exchanges if not each.optional]
        for fault, number in sweep(exchanges):
            plan = FaultPlan(fault, at=number)
            [broken] = [plan.apply(each) for each in exchanges if plan.due()]
            assert broken.ending in ("clean", "cut", "reset") and not plan.problems()
            seen.add(fault)
    assert seen >= set(SWEPT) - {"truncate", "truncate:arguments"}


def test_a_cut_in_streamed_arguments_leaves_only_whole_frames():
    body = FaultPlan("truncate:arguments").apply(turn(CALLS)).body
    deltas = [json.loads(frame[6:])["choices"][0]["delta"] for frame in body.split(b"\n\n")[:-1]]
    pieces = [call["function"]["arguments"] for delta in deltas for call in delta.get("tool_calls", ())]
    assert ("".join(pieces), body[-2:]) == ('{"city": "Z', b"\n\n")


def test_text_that_quotes_a_call_is_not_taken_for_one():
    quoting = Script(['{"arguments": "{}", "args": {"a": 1}, "input": {"a": 1}, "partial_json": "x"}'])
    assert [name for name in PROVIDERS if FaultPlan("cut:arguments").apply(turn(quoting, name))] == []


def test_another_services_messages_are_not_a_models():
    post = WireRequest("POST", "/channels/1/messages", {"host": "chat.test"}, body=b'{"content": "Hi"}')
    broken = FaultPlan("status:429").apply(Exchange(request=post, response=sse_response([b"data: 1\n\n"])))
    assert (json.loads(broken.body)["error"]["type"], broken.headers["retry-after"]) == ("ocx_fault", "1")


def test_an_unstreamed_response_fails_in_its_own_status_field():
    broken = FaultPlan("error:429").apply(turn(TEXT, "openai-responses", stream=False))
    body = json.loads(broken.body)
    assert (broken.status, body["id"], body["status"]) == (200, "resp_1", "failed")
    assert (body["error"]["code"], body["output"]) == ("rate_limit_exceeded", [])


def test_retry_after_comes_only_where_the_provider_sends_it():
    def asks_to_wait(name, status):
        return "retry-after" in FaultPlan(f"status:{status}").apply(turn(TEXT, name)).headers

    names = ("openai-chat", "anthropic", "google", "ollama-native")
    waits = [[status for status in (400, 429, 500, 503) if asks_to_wait(name, status)] for name in names]
    assert waits == [[429, 503], [429, 503], [], [429]]


def test_keep_alives_are_the_wires_own():
    assert b"event: ping" in FaultPlan("keep-alive").apply(turn(TEXT, "anthropic")).filler


@pytest.mark.parametrize("name", ["openai-chat", "openai-responses", "anthropic", "google", "ollama-native"])
async def test_faults_break_real_recordings_where_they_say(corpus, answering, name):
    """The reference adapter must see an error, and after a cut in the arguments fewer calls than were recorded."""
    counts = Counter()
    for case in corpus(name):
        sent, got, expect = case["request"], case["response"], case["expect"] or {}
        request = WireRequest(
            sent["method"], sent["path"], body=json.dumps(sent["body"]).encode() if sent["body"] else b""
        )
        if expect.get("terminal") != "done" or not expect.get("finish") or wire_of(request) is not wire_for(name):
            continue
        exchange = Exchange(request=request, response=WireResponse(headers=got["headers"], body=got["body"].encode()))
        has_arguments = any(call["arguments"] for call in expect["tool_calls"])
        for fault in ("truncate", "error", *["truncate:arguments"] * has_arguments):
            broken = FaultPlan(fault).apply(exchange)
            assert broken, (case["id"], fault)
            played = {"headers": broken.headers, "body_base64": base64.b64encode(broken.body)}
            async with answering({"adapter": name}, played) as adapter:
                asked = ocx.Request("m", [ocx.Message("user", "Hi")], case["stream"])
                answer = ocx.fold([event async for event in adapter.generate(asked)])
            assert isinstance(answer.terminal, ocx.Error), (case["id"], fault)
            if fault == "truncate:arguments":
                assert len(answer.calls) < len(expect["tool_calls"]), case["id"]
            counts[fault] += 1
    assert counts["truncate:arguments"] >= 5


def test_the_kits_load_only_when_a_fault_or_a_reply_needs_them():
    code = """
import sys
from ocx.harness.cassette.model import WireRequest
from ocx.harness.replay import faults, request_log, scripted
faults.FaultPlan("cut", at=2).due(), repr(request_log.LoggedRequest(WireRequest("POST", "/v1/messages")))
print([name for name in sys.modules if name.startswith(("ocx.harness.kit", "ocx.harness.wires"))])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
