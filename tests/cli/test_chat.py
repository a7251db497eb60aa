import asyncio
import json

import pytest

from ocx import Request
from ocx.harness.kit.script import Script
from ocx.harness.playback.response import play
from ocx.harness.server import Server
from ocx.harness.wires import wire_for

WIRE = wire_for("openai-chat")


@pytest.fixture
def chat(run_ocx, tmp_path):
    async def run(response, *arguments, **options):
        bodies = []

        async def provider(channel):
            bodies.append(json.loads(await channel.body()))
            await play(channel, response)

        async with Server(provider) as server:
            (tmp_path / "ocx.json").write_text(json.dumps({"providers": {"p": WIRE.config(server.url, "key")}}))
            return await asyncio.to_thread(run_ocx, "chat", "--config", "ocx.json", *arguments, **options), bodies

    return run


async def test_the_answer_alone_goes_to_stdout_and_stays_text(chat):
    answer = WIRE.encode(Script(["Hi \x1b", "[2J there"], ["Hm"]), Request("m"))
    done, [body] = await chat(answer, "p/org/m", input="From a pipe.")
    assert (done.returncode, done.stdout, done.stderr) == (0, "Hi \\x1b[2J there\n", "Hm\n")
    assert (body["model"], body["messages"]) == ("org/m", [{"role": "user", "content": "From a pipe."}])


async def test_a_failure_is_status_1(chat):
    done, _ = await chat(WIRE.refusal(400, "No such thing."), "p/m", "Hi.")
    assert (done.returncode, done.stdout) == (1, "")
    assert "INVALID_REQUEST" in done.stderr and "No such thing." in done.stderr


async def test_an_unknown_provider_names_the_known_ones(chat):
    done, bodies = await chat(None, "q/m", "Hi.")
    assert (done.returncode, bodies, "It has: p." in done.stderr) == (2, [], True)
