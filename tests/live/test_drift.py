"""Drift between real servers: none from one to itself, however its model behaves, and their real differences."""

import json
from itertools import permutations

import pytest

from ocx.harness.cassette.model import Cassette, Exchange, Provenance, WireRequest
from ocx.harness.tools.drift import compare, report
from ocx.harness.tools.drift.recorded import recorded
from ocx.harness.tools.drift.resend import Options, Resend
from ocx.harness.tools.drift.sending import Upstream
from ocx.harness.tools.drift.shape import Shape

ROUNDS, TOKENS, HOT = 10, 24, {"temperature": 1.2, "top_p": 0.8}
SCHEMA = {"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]}
TOOL = {"name": "get_time", "description": "The time.", "parameters": SCHEMA}
# After these examples, the tiny model makes a call about every third time.
MESSAGES = [
    message
    for city in ("Rome", "Bern", "Lima")
    for message in (
        {"role": "user", "content": f"Call get_time with city {city}."},
        {"role": "assistant", "content": json.dumps({"name": "get_time", "arguments": {"city": city}})},
    )
][:-1]
CHAT = {"messages": MESSAGES, "tools": [{"type": "function", "function": TOOL}]}
BODIES = {
    "/api/chat": CHAT | {"options": {"num_predict": TOKENS, **HOT}},
    "/v1/chat/completions": CHAT | {"max_tokens": TOKENS, **HOT},
    "/v1/messages": {"messages": MESSAGES, "tools": [{"name": "get_time", "input_schema": SCHEMA}]}
    | {"max_tokens": TOKENS, **HOT},
    "/v1/responses": {"input": MESSAGES, "tools": [{"type": "function", **TOOL}], "max_output_tokens": TOKENS, **HOT},
}


async def record(server, path, **settings):
    """The server's answers to one prompt, streamed and whole."""
    upstream, exchanges = Upstream(server.url, server.key, {}), []
    for stream in (True, False):
        body = json.dumps(BODIES[path] | settings | {"model": server.model, "stream": stream}).encode()
        request = WireRequest("POST", path, {"content-type": "application/json"}, body=body)
        response = await upstream.send(request)
        assert response.status == 200, response.body
        exchanges.append(Exchange(request=request, response=response))
    await upstream.aclose()
    return {"time": Cassette(version=1, provenance=Provenance("recorded"), exchanges=exchanges)}


@pytest.mark.parametrize("path", BODIES)
async def test_ten_hot_recordings_of_one_prompt_show_no_drift(ollama, path):
    rounds, calls = [], []
    while len(rounds) < ROUNDS or (len(set(calls)) < 2 and len(rounds) < 5 * ROUNDS):
        rounds.append(list(recorded(await record(ollama, path))))
        calls += ["call" in Shape(each.framing, each.frames).parts for each in rounds[-1]]
    print(f"{path}: {sum(calls)} of {len(calls)} answers have a call")
    assert set(calls) == {True, False}
    drifts = [compare(old, new) for old, new in permutations(rounds, 2)]
    assert [report.as_text(drift, False) for drift in drifts if drift.changes or drift.trouble] == []


async def test_ollama_against_llama_cpp_fits_on_one_screen(ollama, llama_cpp):
    old = await record(ollama, "/v1/chat/completions", temperature=0)
    drift = await Resend(old, Upstream(llama_cpp.url, llama_cpp.key, {}), Options(jobs=1, timeout=300), print).run()
    print(text := report.as_text(drift, False))
    assert (drift.compared, drift.trouble, len(text.splitlines()) <= 24) == (2, [], True)
    found = {(change.kind, change.place, change.breaking) for change in drift.changes}
    # Ollama repeats the role in every chunk, and llama.cpp sends it once.
    assert {("field added", "timings", False), ("field removed", "choices[].delta.role", True)} <= found


async def test_a_wrong_key_is_trouble(llama_cpp):
    old = await record(llama_cpp, "/v1/chat/completions", max_tokens=1)
    drift = await Resend(old, Upstream(llama_cpp.url, "a-wrong-key", {}), Options(), print).run()
    assert (drift.changes, [each.message for each in drift.trouble]) == ([], ["HTTP 401: Invalid API Key"])
