"""Devin's secrets travel in protobuf bodies, where a search of the headers would miss them."""

from ocx.harness.cassette.storage import load, save, shipped
from ocx.harness.kit.timeline import Timeline
from ocx.harness.server import Server
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.tools.record_live import record_case
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.run import run_trial
from ocx.harness.wires import wire_for
from ocx.harness.wires.devin import answers

KEY = "devin-session-token$made-up-0123456789"


async def test_a_recorded_turn_holds_neither_key_nor_jwt_and_replays(tmp_path):
    wire, source = wire_for("devin"), load(shipped("cassettes") / "devin" / "tools-fragments.yaml")
    async with Server(wire.player(source, KEY, Timeline()).handle) as fake:
        recorded = await record_case(wire, source.steps, upstream=fake.url, key=KEY, source="the fake", about="")
    save(recorded, path := tmp_path / "turn.yaml")
    recorded = load(path)
    bodies = b"".join(each.request.body + each.response.body for each in recorded.exchanges)
    assert len(recorded.exchanges) == 3 and recorded.expect.calls == source.expect.calls
    for secret in (KEY[-18:].encode(), answers.jwt().body[-30:]):
        assert secret not in bodies and secret not in path.read_bytes()
    subject = ReferenceSubject()
    trial = await run_trial(subject, wire, wire.prepare(recorded))
    await subject.stop()
    assert not list(result_violations(trial))
