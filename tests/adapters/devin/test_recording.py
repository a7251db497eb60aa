"""Devin's secrets travel in protobuf bodies, where a search of the headers would miss them."""

import pytest

from ocx.framing import connect
from ocx.harness.cassette.scrub import scrubbed
from ocx.harness.cassette.storage import load, save, shipped
from ocx.harness.kit.timeline import Timeline
from ocx.harness.server import Server
from ocx.harness.subjects.reference import ReferenceSubject
from ocx.harness.tools.record_live import record_case
from ocx.harness.trial.check_answer import result_violations
from ocx.harness.trial.run import run_trial
from ocx.harness.wires import wire_for
from ocx.harness.wires.devin import answers
from ocx.protos.devin import chat_pb2 as pb

JWT = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJtYWRlIHVwIn0.bWFkZS11cC0wMTIzNDU2Nzg5"


@pytest.mark.parametrize("key", [JWT, f"devin-session-token${JWT}"], ids=["bare", "prefixed"])
async def test_a_recorded_turn_holds_neither_key_nor_jwt_and_replays(tmp_path, key):
    wire, source = wire_for("devin"), load(shipped("cassettes") / "devin" / "tools-fragments.yaml")
    async with Server(wire.player(source, key, Timeline()).handle) as fake:
        recorded = await record_case(wire, source.steps, upstream=fake.url, key=key, source="the fake", about="")
    save(recorded, path := tmp_path / "turn.yaml")
    recorded = load(path)
    bodies = b"".join(each.request.body + each.response.body for each in recorded.exchanges)
    assert len(recorded.exchanges) == 3 and recorded.expect.calls == source.expect.calls
    for secret in (key[-18:].encode(), answers.jwt().body[-30:]):
        assert secret not in bodies and secret not in path.read_bytes()
    subject = ReferenceSubject()
    trial = await run_trial(subject, wire, wire.prepare(recorded))
    await subject.stop()
    assert not list(result_violations(trial))


def test_a_jwt_that_is_echoed_without_its_prefix_is_scrubbed():
    cassette = load(shipped("cassettes") / "devin" / "text.yaml")
    [exchange] = cassette.exchanges
    sent = pb.GetChatMessageRequest(metadata={"api_key": f"devin-session-token${JWT}"})
    exchange.request.notation = f"connect:{sent.DESCRIPTOR.full_name}"
    exchange.request.body = connect.encode(sent.SerializeToString())
    exchange.response.body = connect.encode_end(connect.RpcError("unauthenticated", f"{JWT} has expired"))
    body = scrubbed(cassette).response.body
    assert b"has expired" in body and JWT[-18:].encode() not in body
