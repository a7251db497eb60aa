"""Event-stream frames: botocore and real traffic as judges, any split of the reads, and bad input."""

import base64
import json
import os
import struct
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import pytest
from botocore.eventstream import EventStreamBuffer
from hypothesis import given, settings
from hypothesis import strategies as st

from ocx.contract.errors import AppError
from ocx.contract.limits import FRAME_BYTES
from ocx.framing import eventstream
from ocx.framing.eventstream import HEADER_BYTES, EventStreamParser, Frame

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)
values = st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.binary(max_size=8) | st.text(max_size=8)
frames = st.builds(Frame, st.dictionaries(st.text(max_size=8), values, max_size=3), st.binary(max_size=30))
cuts = st.lists(st.integers(0, 200), max_size=8).map(sorted)

GOOD = eventstream.encode_event("metadataEvent", b'{"stopReason":"TOOL_USE"}')
GOOD_FRAME = Frame(
    {":event-type": "metadataEvent", ":content-type": "application/json", ":message-type": "event"},
    b'{"stopReason":"TOOL_USE"}',
)


def read(body, cuts=()):
    """The frames delivered, and the code of the fault that followed them."""
    parser, seen = EventStreamParser(), []
    try:
        for start, end in pairwise([0, *cuts, None]):
            seen.extend(parser.feed(body[start:end]))
        seen.extend(parser.close())
    except AppError as fault:
        return seen, fault.code
    return seen, None


def write(frames):
    return b"".join(eventstream.encode(frame.headers, frame.payload) for frame in frames)


def read_with_botocore(body):
    buffer = EventStreamBuffer()
    buffer.add_data(body)
    return [Frame(message.headers, message.payload) for message in buffer]


def sealed(data):
    return data + struct.pack(">I", crc32(data))


def prelude(total, header_bytes):
    return sealed(struct.pack(">II", total, header_bytes))


def with_header_block(block):
    return sealed(prelude(16 + len(block), len(block)) + block)


def test_a_frame_captured_from_kiro_matches_both_ways():
    assert (len(GOOD), GOOD[:12].hex(), GOOD[-4:].hex()) == (124, "0000007c00000053ab62d2e9", "5e05fbb9")
    assert read(GOOD) == ([GOOD_FRAME], None)


def test_an_exception_frame_names_its_kind():
    [frame] = read_with_botocore(eventstream.encode_exception("ThrottlingException", b"{}"))
    assert (frame.headers[":message-type"], frame.headers[":exception-type"]) == ("exception", "ThrottlingException")


def test_every_header_type_is_read_as_botocore_reads_it():
    encoded = [b"", b"", b"\xff", b"\xff\x01", b"\xff" * 4, b"\x01" * 8, b"\0\1x", b"\0\1x", b"\x02" * 8, b"u" * 16]
    body = with_header_block(b"".join(b"\x01%d%c%b" % (kind, kind, value) for kind, value in enumerate(encoded)))
    assert read(body) == (read_with_botocore(body), None)


@pytest.mark.skipif("OCX_CORPUS" not in os.environ, reason="OCX_CORPUS is not set")
def test_real_traffic_is_read_as_botocore_reads_it_and_written_back_exactly():
    lines = Path(os.environ["OCX_CORPUS"], "aws-eventstream.jsonl").read_bytes().splitlines()
    responses = [json.loads(line)["response"] for line in lines]
    bodies = [base64.b64decode(response["body_base64"]) for response in responses if "body_base64" in response]
    assert bodies
    for body in bodies:
        seen, fault = read(body, range(0, len(body), 97))
        assert (seen, fault) == (read_with_botocore(body), None)
        assert write(seen) == body


@pytest.mark.parametrize(
    "bad",
    [
        b'{"message":"a JSON error under 200"}',
        prelude(2**32 - 1, 0),
        prelude(FRAME_BYTES + 1, 0),
        prelude(FRAME_BYTES, HEADER_BYTES + 1),
        prelude(0, 0),
        prelude(20, 5),
        with_header_block(b"\x01a\x0a"),
        with_header_block(b"\x01a\x07\x00\x05abc"),
        with_header_block(b"\x01\xff\x00"),
        with_header_block(b"\x01a\x00\x01a\x01"),
    ],
    ids=["json", "4-GiB", "too-large", "huge-headers", "zero", "too-short", "type", "cut-header", "not-utf8", "twice"],
)
def test_frames_before_a_bad_one_are_delivered(bad):
    assert read(GOOD + bad) == ([GOOD_FRAME], "PROTOCOL_ERROR")


def test_every_flipped_bit_is_caught():
    for bit in range(8 * len(GOOD)):
        assert read((int.from_bytes(GOOD) ^ 1 << bit).to_bytes(len(GOOD))) == ([], "PROTOCOL_ERROR")


def test_every_cut_inside_a_frame_is_a_truncation():
    for length in range(1, len(GOOD)):
        assert read(GOOD + GOOD[:length]) == ([GOOD_FRAME], "STREAM_TRUNCATED")


def test_a_frame_at_the_limit_passes_in_small_reads():
    frame = Frame({}, bytes(FRAME_BYTES - 16))
    assert read(write([frame]), range(0, FRAME_BYTES, 1024)) == ([frame], None)


@pytest.mark.parametrize("headers", [{"n" * 256: ""}, {"n": "v" * 65536}, {"n": 2**63}], ids=["name", "text", "int"])
def test_a_header_that_does_not_fit_is_not_written(headers):
    with pytest.raises(ValueError, match="too large"):
        eventstream.encode(headers, b"")


@seeded
@given(st.lists(frames, max_size=4), cuts)
def test_frames_survive_any_split_and_botocore_reads_them(sent, cuts):
    assert read(write(sent), cuts) == (sent, None)
    assert read_with_botocore(write(sent)) == sent


@seeded
@given(st.lists(frames, max_size=3), st.integers(0, 99), st.integers(0, 3), st.binary(max_size=30), cuts)
def test_arbitrary_and_damaged_bytes_fail_cleanly_however_they_are_split(sent, at, dropped, noise, cuts):
    body = bytearray(write(sent))
    body[at : at + dropped] = noise
    outcome = read(bytes(body))
    assert outcome[1] in (None, "PROTOCOL_ERROR", "STREAM_TRUNCATED")
    assert read(bytes(body), cuts) == outcome


@seeded
@given(st.binary(max_size=30) | st.lists(st.integers(0, 10), max_size=30).map(bytes))
def test_arbitrary_headers_under_a_valid_checksum_are_read_rightly_or_refused(block):
    body = with_header_block(block)
    seen, fault = read(body)
    assert fault == "PROTOCOL_ERROR" or seen == read_with_botocore(body)
