"""The kit and the cassettes, held against outsiders: real requests, and Ollama's own SDK."""

import json
from pathlib import Path

import httpx
import ollama as sdk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ocx
from ocx.harness.cassette.storage import load_folder
from ocx.harness.kit.request import ReceivedRequest
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.kit.timeline import Timeline
from ocx.harness.wires.ollama_native import WIRE

CASSETTES = load_folder(Path(__file__).parents[3] / "cassettes" / "ollama-native")
# The SDK has no notion of an unfinished answer or a restated call, and cannot read blank lines or null arguments.
# It judges no call, and this test's reading of a completion has no reasoning.
BEYOND_THE_SDK = {
    "completion-with-thinking",
    "crlf-and-blank-lines",
    "done-not-boolean",
    "tool-call-restated",
    "tool-call-without-arguments",
    "tool-call-without-done",
    "tool-calls-that-cannot-be-used",
    "whole-body-not-done",
    "whole-body-not-done-gives-nothing",
}
ANSWERS = {
    f"{name}-{index}": exchange
    for name, cassette in CASSETTES.items()
    for index, exchange in enumerate(cassette.exchanges)
    if exchange.request.path in ("/api/chat", "/api/generate") and name not in BEYOND_THE_SDK
}


def received(body):
    return ReceivedRequest("POST", "/api/chat", body=json.dumps(body).encode())


def replying(response):
    return httpx.MockTransport(
        lambda _: httpx.Response(response.status, headers=response.headers, content=response.body)
    )


def read_by_sdk(response, path="/api/chat"):
    client, stream = sdk.Client("http://127.0.0.1:9", transport=replying(response)), "ndjson" in response.content_type
    try:
        answer = (client.chat if path == "/api/chat" else client.generate)("m", stream=stream)
        records = list(answer) if stream else [answer]
    except (sdk.ResponseError, ValueError):
        return "error"
    messages = [record.get("message") or sdk.Message(role="assistant", content=record.response) for record in records]
    return {
        "text": "".join(message.content or "" for message in messages),
        "reasoning": "".join(message.thinking or "" for message in messages),
        "calls": [(c.function.name, c.function.arguments) for message in messages for c in message.tool_calls or ()],
        "reason": records[-1].done_reason,
        "usage": (records[-1].prompt_eval_count or 0, records[-1].eval_count or 0),
    }


async def read_by_us(response):
    adapter = ocx.create({"adapter": "ollama-native"}, client=httpx.AsyncClient(transport=replying(response)))
    request = ocx.Request("m", [ocx.Message("user", "hi")], stream="ndjson" in response.content_type)
    answer = ocx.fold([event async for event in adapter.generate(request)])
    if (end := answer.terminal).type == "error":
        return "error"
    return {
        "text": answer.text,
        "reasoning": answer.reasoning,
        "calls": [(call.name, call.arguments) for call in answer.calls],
        "reason": end.reason,
        "usage": (end.usage.input_tokens, end.usage.output_tokens),
    }


@pytest.mark.parametrize("name", ANSWERS)
async def test_the_sdk_reads_each_cassette_as_we_do(name):
    exchange = ANSWERS[name]
    response = exchange.response
    if name == "text-split-inside-characters-0":
        # The SDK ends a line at these characters too, so it gets them escaped.
        lines = (json.dumps(json.loads(line)).encode() for line in response.body.splitlines())
        response = type(response)(headers=response.headers, body=b"\n".join(lines))
    assert read_by_sdk(response, exchange.request.path) == await read_by_us(exchange.response)


def test_the_sdk_reads_the_model_list():
    cassette = CASSETTES["models"]
    listing = sdk.Client("http://127.0.0.1:9", transport=replying(cassette.response)).list()
    assert [model.model for model in listing.models] == cassette.expect.models


texts = st.text(st.characters(codec="utf-8", exclude_characters="\x85\u2028\u2029"), min_size=1)
arguments = st.dictionaries(texts, st.integers() | st.booleans() | texts | st.lists(texts), max_size=3)


@settings(max_examples=40)
@given(st.lists(texts), st.lists(texts), st.lists(arguments, max_size=3), st.integers(0, 9), st.booleans())
async def test_the_sdk_reads_what_the_encoder_writes(text, thinking, calls, tokens, stream):
    scripted = [ScriptedCall(f"call_{n}", "f", each, [json.dumps(each)]) for n, each in enumerate(calls)]
    script = Script(text, thinking, scripted, "tool_calls" if calls else "length", tokens, 7)
    response = WIRE.encode(script, ocx.Request("m", stream=stream))
    meant = {
        "text": "".join(text),
        "reasoning": "".join(thinking),
        "calls": [("f", each) for each in calls],
        "reason": "stop" if calls else "length",
        "usage": (tokens, 7),
    }
    assert read_by_sdk(response) == await read_by_us(response) == meant


def test_real_requests_that_got_a_200_pass_the_validator(corpus):
    cases = [case for case in corpus("ollama-native") if case["request"]["body"] and case["response"]["status"] == 200]
    assert len(cases) > 20
    for case in cases:
        request = received(case["request"]["body"])
        assert list(WIRE.problems(request)) == [], case["id"]
        assert WIRE.read_request(request).stream == case["stream"]


@pytest.mark.parametrize(
    "fields",
    [
        {"model": ""},
        {"think": "xhigh"},
        {"format": "xml"},
        {"options": {"stop": "x"}},
        {"messages": [{"role": "user", "content": [{"type": "text", "text": "x"}]}]},
        {"messages": [{"role": "user", "images": ["data:image/png;base64,AAAA"]}]},
        {"messages": [{"role": "assistant", "tool_calls": [{"function": {"name": "f", "arguments": "{}"}}]}]},
        {"tools": [{"function": {"name": "f", "parameters": {"type": ["object"]}}}]},
        {"tools": [{"function": {"name": "f", "parameters": {"properties": {"a": True}}}}]},
    ],
)
def test_the_validator_refuses_what_ollama_does(fields):
    assert list(WIRE.problems(received({"model": "m", "messages": [{"role": "user", "content": "hi"}]} | fields)))


def test_results_without_ids_are_paired_by_name_and_order():
    calls = [{"function": {"name": name, "arguments": {}}} for name in "fgf"]
    results = [{"role": "tool", "tool_name": name, "content": "x"} for name in "gff"]
    body = {"model": "m", "messages": [{"role": "assistant", "tool_calls": calls}, *results]}
    assistant, *answers = WIRE.read_request(received(body)).messages
    assert [answer.parts[0].id for answer in answers] == [assistant.parts[n].id for n in (1, 0, 2)]


def test_a_subject_may_list_models_at_either_address():
    cassette = CASSETTES["models"]
    response = WIRE.player(cassette, "k", Timeline()).answer(ReceivedRequest("GET", "/v1/models"))
    assert [model["id"] for model in json.loads(response.body)["data"]] == cassette.expect.models
