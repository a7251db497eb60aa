"""Without `alt=sse`, Gemini streams one JSON array."""

import json

import ocx
from ocx.harness.kit import ReceivedRequest, Script
from ocx.harness.suite.samples import Samples
from ocx.harness.trial.run import new_trial
from ocx.harness.wires import wire_for

WIRE = wire_for("google")
BODY = b'{"contents":[{"role":"user","parts":[{"text":"Hi"}]}]}'


def answer(cassette, query):
    path = WIRE.path(ocx.Request(WIRE.model)).partition("?")[0] + query
    return new_trial(WIRE, cassette).player.answer(ReceivedRequest("POST", path, {}, BODY))


def test_the_array_holds_the_events_in_the_same_chunks():
    cassette = Samples(WIRE).scripted(Script(["data: a\n\n", ": b"]))
    events, array = answer(cassette, "?alt=sse"), answer(cassette, "")
    assert json.loads(array.body) == [json.loads(line[5:]) for line in events.body.splitlines() if line]
    assert (array.content_type, array.chunk_ends()[:-1]) == ("application/json", events.chunk_ends()[:-1])


def test_the_array_of_a_cut_stream_is_not_closed():
    body = answer(Samples(WIRE).cassettes["cut-after-reasoning"], "").body
    assert (body[:1], body.rstrip()[-1:]) == (b"[", b"}")
