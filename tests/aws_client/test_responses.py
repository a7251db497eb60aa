"""AWS's client reads the cassettes, the encoder's output and a real capture to the events that we read."""

import base64
import json

from hypothesis import given, settings
from hypothesis import strategies as st

import ocx
from ocx.framing.eventstream import EventStreamParser
from ocx.harness.kit import CALLS, REASONING, WireResponse
from ocx.harness.suite.samples import Samples
from ocx.harness.suite.strategies import scripts
from ocx.harness.wires.kiro import WIRE
from ocx.harness.wires.kiro.player import without_initial_response

# What our frames have and the client's model lacks, each with its source.
UNMODELLED = {
    "metadataEvent.stopReason": "the capture",
    "toolUseEvent.truncated": "a third-party client; only recommended cases have it",
    "assistantResponseEvent.truncated": "a third-party client; only recommended cases have it",
}
# The cassettes whose frames are damaged on purpose, and how the client says so.
DAMAGED = {
    "fault-bad-crc": "checksum",
    "fault-bad-prelude-crc": "checksum",
    "fault-cut-frame": "Truncated",
    "fault-oversized-frame": "Truncated",
    "fault-malformed-payload": "JSON",
    "fault-no-message-type": "undefined",
}


def job(response):
    body = without_initial_response(response).body
    return {"status": response.status, "headers": response.headers, "body": base64.b64encode(body).decode()}


def as_we_read(response):
    """The events without what is unmodelled, the names of what was left out, and the kind of a failing frame."""
    events, left_out = [], set()
    for frame in EventStreamParser().feed(without_initial_response(response).body):
        if frame.headers[":message-type"] != "event":
            return events, left_out, frame.headers.get(":exception-type") or frame.headers[":error-code"]
        kind, payload = frame.headers[":event-type"], json.loads(frame.payload)
        left_out |= UNMODELLED.keys() & {f"{kind}.{name}" for name in payload}
        events.append({kind: {name: value for name, value in payload.items() if f"{kind}.{name}" not in UNMODELLED}})
    return events, left_out, None


def agree(referee, responses):
    """Asserts that both readings are the same, and gives what was left out of them."""
    unmodelled = set()
    for name, result in referee({name: job(each) for name, each in responses.items()}).items():
        events, left_out, failure = as_we_read(responses[name])
        assert (result["events"], result.get("error", {}).get("name")) == (events, failure), name
        unmodelled |= left_out
    return unmodelled


def stored():
    cassettes = Samples(WIRE).cassettes
    return {(name, at): each.response for name in cassettes for at, each in enumerate(cassettes[name].exchanges)}


def test_the_kit_names_the_release_that_is_installed(installed):
    assert f"AWS's client {installed['name']} {installed['version']}" in WIRE.checked_against


def test_it_reads_every_stream_of_the_cassettes(referee):
    streams = {key: each for key, each in stored().items() if each.notation and key[0] not in DAMAGED}
    assert agree(referee, streams) == UNMODELLED.keys()
    assert len(streams) > 100


def test_it_refuses_the_damaged_streams(referee):
    responses = stored()
    for name, result in referee({name: job(responses[name, 0]) for name in DAMAGED}).items():
        assert DAMAGED[name] in result["error"]["message"], name


def test_it_reads_the_kind_and_the_reason_of_every_refusal(referee):
    refusals = {key: each for key, each in stored().items() if (each.status or 0) >= 400}
    refusals |= {status: WIRE.refusal(status, "No.") for status in (400, 403, 429, 500)}
    for name, result in referee({name: job(each) for name, each in refusals.items()}).items():
        body, error = json.loads(refusals[name].body or "{}"), result["error"]
        kind = body.get("__type", "Unknown").rpartition("#")[2]
        assert (error["name"], error.get("reason")) == (kind, body.get("reason")), name
    assert len(refusals) > 15


def test_it_reads_what_the_encoder_writes(referee):
    drawn = [CALLS, REASONING]

    @settings(max_examples=40)
    @given(st.data())
    def draw(data):
        drawn.append(data.draw(scripts(WIRE, frozenset({"tools", "reasoning"}))))

    draw()
    responses = {at: WIRE.encode(script, ocx.Request("m")) for at, script in enumerate(drawn)}
    assert agree(referee, responses) == {"metadataEvent.stopReason"}


def test_it_takes_the_error_frame_for_its_own_exception(referee):
    [result] = referee({"": job(WireResponse(notation="eventstream", body=WIRE.stream_error("It broke.")))}).values()
    assert (result["error"]["name"], result["error"]["message"].splitlines()[0]) == (
        "InternalServerException",
        "It broke.",
    )


def test_it_reads_the_capture(referee, capture):
    response = WireResponse(notation="eventstream", body=capture("kiro-tool-call.eventstream"))
    assert agree(referee, {"capture": response}) == {"metadataEvent.stopReason"}
