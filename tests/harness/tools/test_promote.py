import pytest
from msgspec.structs import replace

from ocx.contract.config import ProviderConfig
from ocx.harness.cassette.model import Step
from ocx.harness.kit.script import Script
from ocx.harness.kit.timeline import Timeline
from ocx.harness.server import Server
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.suite.samples import Samples
from ocx.harness.tools.promote import promote_recording
from ocx.harness.tools.record_live import record_case, record_live
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.run import run_trial
from ocx.harness.wires import wire_for

KEY = "a-made-up-key-for-recording"
WIRES = ["openai-chat", "openai-responses", "anthropic", "google", "ollama-native", "kiro", "cursor", "devin"]


def serving(wire):
    source = Samples(wire, {}).scripted(Script(["Hel", "lo"]))
    return source, wire.player(source, KEY, Timeline())


async def replayed(wire, case):
    subject = ReferenceSubject()
    trial = await run_trial(subject, wire, wire.prepare(case))
    await subject.stop()
    return [*result_violations(trial), *trial.player.invalid]


@pytest.mark.parametrize("name", WIRES)
async def test_a_bare_recording_becomes_a_case_that_passes(name):
    wire = wire_for(name)
    source, fake = serving(wire)
    async with Server(fake.handle) as server:
        steps = [Step(request=source.steps[0].request)]
        recording = await record_case(wire, steps, upstream=server.url, key=KEY, source="a fake", about="")
    [case] = await promote_recording(replace(recording, steps=[], provider=None), None, print)
    assert (case.provider, case.expect.text) == (name, "Hello")
    assert "Say something." in str(case.steps[0].request)
    assert await replayed(wire, case) == []


@pytest.mark.parametrize("name", ["openai-chat", "kiro", "cursor", "devin"])
async def test_a_configured_provider_is_recorded_as_a_case(name):
    wire = wire_for(name)
    async with Server(serving(wire)[1].handle) as server:
        tour = record_live(ProviderConfig.parse(wire.config(server.url, KEY)), wire.model)
        _, case = await anext(tour)
        await tour.aclose()
    assert case.expect.text == "Hello"
    assert KEY not in repr(case)
    assert await replayed(wire, case) == []
