"""A duplex turn with blob requests and a tool call, recorded from the fake, replays and is a case for the suite."""

import subprocess
import sys

import msgspec
import pytest

from ocx.harness.cassette import faults, storage
from ocx.harness.cassette.model import Expect, Step
from ocx.harness.cassette.storage import shipped
from ocx.harness.kit.timeline import Timeline
from ocx.harness.playback.duplex import converse
from ocx.harness.server import Server
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.tools.record_live import record_case
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.run import ask, run_trial
from ocx.harness.wires.cursor import WIRE, CursorWire

KEY = "a-made-up-key-for-recording"
EARLIER = [{"role": "user", "content": "Hello."}, {"role": "assistant", "content": "Hi."}]


class OverHttp1(CursorWire):
    def config(self, url, key):
        return super().config(url, key) | WIRE.variants["http1"].config


async def recorded(folder, wire=WIRE, **fields):
    source = storage.load(shipped("cassettes") / "cursor" / "tool-call.yaml")
    request = source.steps[0].request | fields
    step = Step(request=request | {"messages": [*EARLIER, *request["messages"]]})
    fake = WIRE.player(source, KEY, Timeline())
    async with Server(fake.handle) as server:
        cassette = await record_case(wire, [step], upstream=server.url, key=KEY, source="the fake", about="A call.")
    assert not fake.invalid
    assert cassette.expect.calls == source.expect.calls
    storage.save(cassette, folder / "turn.yaml")
    return storage.load(folder / "turn.yaml")


@pytest.fixture
async def subject():
    subject = ReferenceSubject()
    yield subject
    await subject.stop()


async def test_the_recording_is_a_readable_conversation_that_replays_without_the_kit(tmp_path, subject):
    cassette = await recorded(tmp_path)
    text = (tmp_path / "turn.yaml").read_text()
    assert "wait kv_client_message { id: 9002 get_blob_result" in text
    assert KEY not in text
    problems = []

    async def handle(channel):
        problems.append(await converse(channel, cassette.answer))

    async with Server(handle) as server:
        outcome = await ask(subject, "generate", WIRE.config(server.url, "another-key"), cassette.steps[0].request)
    assert [event.name for event in outcome.events if event.type == "tool_call_start"] == ["get_weather"]
    assert outcome.terminals[0].finish == "tool_calls"
    assert not any(problems)


@pytest.mark.parametrize("recorded_with", [WIRE, OverHttp1()], ids=["run", "run-sse"])
@pytest.mark.parametrize("variant", WIRE.variants)
async def test_a_recording_from_either_transport_plays_on_both(tmp_path, subject, recorded_with, variant):
    cassette = faults.configured(WIRE.prepare(await recorded(tmp_path, recorded_with)), **WIRE.variants[variant].config)
    trial = await run_trial(subject, WIRE, cassette)
    assert [*result_violations(trial), *trial.player.unmet, *trial.player.unplayed()] == []
    wrong = msgspec.structs.replace(cassette.steps[0], expect=Expect(text="Other."))
    trial.cassette = msgspec.structs.replace(cassette, steps=[wrong])
    assert list(result_violations(trial))


@pytest.mark.parametrize("config", [{}, {"modelReasoningEfforts": {"gpt-5.5": ["high"]}}], ids=["lists", "does not"])
async def test_a_client_need_not_list_the_models_as_the_recorded_one_did(tmp_path, subject, config):
    cassette = WIRE.prepare(await recorded(tmp_path, model="gpt-5.5"))
    assert [each.request.path.rpartition("/")[2] for each in cassette.exchanges] == ["GetUsableModels", "Run"]
    trial = await run_trial(subject, WIRE, faults.configured(cassette, **config))
    assert [*result_violations(trial), *trial.player.unmet, *trial.player.unplayed()] == []


async def test_the_suite_runs_the_recording(tmp_path):
    await recorded(tmp_path)
    cases = [
        f"--case=cursor/{rule}/{tmp_path.name}/turn"
        for rule in ("answer.as-expected", "request.valid", "request.faithful")
    ]
    command = [sys.executable, "-m", "pytest", shipped("conformance"), "-q", f"--cassettes={tmp_path}", *cases]
    done = subprocess.run([*command, "-p", "no:cacheprovider"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
    assert "cursor: 3 passed" in done.stdout
