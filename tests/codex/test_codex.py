"""Codex, through `ocx serve`, against each wire's strict fake."""

import json
from contextlib import asynccontextmanager

import pytest

from ocx import Message, Request, Tool
from ocx.harness.cassette.model import FORMAT_VERSION, Cassette, Provenance, Step, json_response
from ocx.harness.kit.script import Script, ScriptedCall
from ocx.harness.kit.timeline import Timeline
from ocx.harness.server import Server
from ocx.harness.trial.keys import new_key
from ocx.harness.trial.run import case_config
from ocx.harness.wires import PROVIDERS, wire_for
from ocx.harness.wires.kiro.requests import COMPLETION

from .peer import TOKEN, run_codex, serving

ANSWER = Script(["The answer", " is 424242."])
# A step with several exchanges is played as written, and our Kiro adapter asks for its answer through a tool.
FINAL = {"answer": "".join(ANSWER.text)}
ON_KIRO = Script(calls=[ScriptedCall("tooluse_answer", COMPLETION, FINAL, [json.dumps(FINAL)])], finish="tool_calls")


def exchanges(wire, *scripts):
    request = Request(wire.model, [Message("user", "Go.")], tools=[Tool("exec_command")])
    return [exchange for script in scripts for exchange in wire.exchanges(script, request)]


@asynccontextmanager
async def bridged(folder, wire, played):
    """The bridge's URL, and the fake behind its provider `fake`."""
    cassette = Cassette(version=FORMAT_VERSION, provenance=Provenance("authored"), steps=[Step()], exchanges=played)
    player = wire.player(cassette, new_key(wire), Timeline())
    async with (
        Server(player.handle) as server,
        serving(folder, {"fake": case_config(wire, cassette, server.url, player.key)}) as url,
    ):
        yield url, player
    assert server.crashes == []


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_codex_runs_a_tool_and_finishes(provider, tmp_path):
    wire = wire_for(provider)
    arguments = {"cmd": "echo $((424240 + 2))", "login": False}
    spelled = json.dumps(arguments)
    call = ScriptedCall("call_1", "exec_command", arguments, [spelled[:9], spelled[9:]])
    calling = Script(["Let me work it out."], ["A sum."] if wire.has_reasoning else [], [call], "tool_calls")
    answering = ON_KIRO if provider == "kiro" else ANSWER
    async with bridged(tmp_path, wire, exchanges(wire, calling, answering)) as (url, fake):
        run = await run_codex(tmp_path, url, f"fake/{wire.model}", "Add the two numbers.")
    assert fake.invalid == []
    assert (run.status, run.said) == (0, ["Let me work it out.", "The answer is 424242."]), run.log
    first, second = (repr(read) for each in fake.requests if (read := wire.read_request(each)))
    assert "424242" not in first
    assert "424242" in second, run.log
    assert not any(TOKEN in repr((each.headers, each.body)) for each in fake.requests)


@pytest.mark.parametrize("status", [400, 401, 402, 404])
async def test_codex_does_not_repeat_what_cannot_succeed(status, tmp_path):
    wire = wire_for("openai-chat")
    played = exchanges(wire, ANSWER)
    played[0].response = wire.refusal(status, "No.")
    async with bridged(tmp_path, wire, played) as (url, fake):
        run = await run_codex(tmp_path, url, "fake/m", "Go.")
    assert (run.status, len(fake.requests)) == (1, 1), run.log


@pytest.mark.parametrize("status", [429, 503])
async def test_codex_repeats_what_can_succeed(status, tmp_path):
    wire = wire_for("openai-chat")
    played = exchanges(wire, ANSWER, ANSWER)
    played[0].response = json_response({"error": {"message": "Later."}}, status)
    async with bridged(tmp_path, wire, played) as (url, fake):
        run = await run_codex(tmp_path, url, "fake/m", "Go.")
    assert (run.status, run.said, len(fake.requests)) == (0, ["The answer is 424242."], 2), run.log


async def test_keep_alives_outlast_codexs_idle_timer(tmp_path):
    wire = wire_for("openai-chat")
    played = exchanges(wire, ANSWER)
    played[0].response.headers_after_ms = 10_000
    impatient = "stream_idle_timeout_ms = 6000\nstream_max_retries = 0"
    async with bridged(tmp_path, wire, played) as (url, _):
        run = await run_codex(tmp_path, url, "fake/m", "Go.", provider_settings=impatient)
    assert (run.status, run.said) == (0, ["The answer is 424242."]), run.log
