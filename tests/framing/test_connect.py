"""Connect frames: known bytes, any split of the reads, and bad input."""

import gzip
import struct
import tracemalloc
import zlib
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocx.contract.errors import AppError
from ocx.contract.limits import FRAME_BYTES, MIB
from ocx.framing import connect
from ocx.framing.connect import ConnectParser, Detail, Frame, RpcError

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
frames = st.builds(Frame, st.binary(max_size=40), st.booleans(), st.booleans())
cuts = st.lists(st.integers(0, 200), max_size=8).map(sorted)


def read(body, cuts=()):
    """The frames delivered, and the code of the fault that followed them."""
    parser, seen = ConnectParser(), []
    try:
        for start, end in pairwise([0, *cuts, None]):
            seen.extend(parser.feed(body[start:end]))
        seen.extend(parser.close())
    except AppError as fault:
        return seen, fault.code
    return seen, None


def write(frames):
    return b"".join(connect.encode(frame.payload, end=frame.end, compressed=frame.compressed) for frame in frames)


def flagged(flags, payload):
    return struct.pack(">BI", flags, len(payload)) + payload


@pytest.mark.parametrize(
    ("wire", "frame"),
    [
        ("00 00000002 3a00", Frame(b"\x3a\x00")),
        ("00 00000008 0a060a040a026869", Frame(b"\n\x06\n\x04\n\x02hi")),
        ("00 00000004 0a027200", Frame(b"\n\x02r\x00")),
        ("02 00000002 7b7d", Frame(b"{}", end=True)),
    ],
)
def test_known_bytes_match_both_ways(wire, frame):
    assert read(bytes.fromhex(wire)) == ([frame], None)
    assert write([frame]) == bytes.fromhex(wire)


def test_gzip_agrees_with_the_standard_library_both_ways():
    assert gzip.decompress(connect.encode(b"hello", compressed=True)[5:]) == b"hello"
    assert read(flagged(3, gzip.compress(b"{}"))) == ([Frame(b"{}", end=True, compressed=True)], None)


def test_an_empty_payload_is_not_inflated():
    assert read(flagged(1, b"")) == ([Frame(b"", compressed=True)], None)


@pytest.mark.parametrize(
    "bad",
    [
        b"<html>Bad gateway</html>",
        flagged(0x80, b"grpc-status: 0"),
        flagged(1, b"not gzip"),
        flagged(1, gzip.compress(b"hello")[:-1]),
        flagged(1, gzip.compress(b"hello") + b"more"),
        struct.pack(">BI", 0, FRAME_BYTES + 1),
        b"\x00\xff\xff\xff\xff",
    ],
    ids=["html", "flags", "not-gzip", "cut-gzip", "after-gzip", "just-too-large", "4-GiB"],
)
def test_frames_before_a_bad_one_are_delivered(bad):
    assert read(connect.encode(b"good") + bad) == ([Frame(b"good")], "PROTOCOL_ERROR")


def test_every_cut_inside_a_frame_is_a_truncation():
    whole = connect.encode(b"hello")
    for length in range(1, len(whole)):
        assert read(whole + whole[:length]) == ([Frame(b"hello")], "STREAM_TRUNCATED")


def test_frames_that_were_not_taken_are_not_lost():
    parser = ConnectParser()
    assert next(parser.feed(write([Frame(b"a"), Frame(b"b")]))) == Frame(b"a")
    parser.feed(connect.encode(b"c"))
    assert list(parser.close()) == [Frame(b"b"), Frame(b"c")]


def test_a_frame_at_the_limit_passes_in_small_reads_or_compressed():
    payload = bytes(FRAME_BYTES)
    assert read(connect.encode(payload), range(0, FRAME_BYTES, 1024)) == ([Frame(payload)], None)
    assert read(connect.encode(payload, compressed=True)) == ([Frame(payload, compressed=True)], None)


def test_a_gzip_bomb_is_refused_without_being_inflated():
    packer = zlib.compressobj(wbits=31)
    head, block = (packer.compress(bytes(MIB)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    bomb = flagged(1, head + block * 1023)
    tracemalloc.start()
    try:
        with pytest.raises(AppError, match="larger than 16 MiB"):
            list(ConnectParser().feed(bomb))
        assert tracemalloc.get_traced_memory()[1] < 3 * FRAME_BYTES
    finally:
        tracemalloc.stop()


@seeded
@given(st.lists(frames, max_size=5), cuts)
def test_frames_survive_any_split(sent, cuts):
    assert read(write(sent), cuts) == (sent, None)


@seeded
@given(st.lists(frames, max_size=3), st.integers(0, 99), st.integers(0, 3), st.binary(max_size=30), cuts)
def test_arbitrary_and_damaged_bytes_fail_cleanly_however_they_are_split(sent, at, dropped, noise, cuts):
    body = bytearray(write(sent))
    body[at : at + dropped] = noise
    outcome = read(bytes(body))
    assert outcome[1] in (None, "PROTOCOL_ERROR", "STREAM_TRUNCATED")
    assert read(bytes(body), cuts) == outcome


@pytest.mark.parametrize(
    ("payload", "error"),
    [
        (b"{}", None),
        (b'{"metadata":{"a":["b"]},"error":null}', None),
        (b'{"error":{}}', RpcError("unknown")),
        (b'{"error":"boom"}', RpcError("unknown", "boom")),
        (b'{"error":{"code":"internal","message":null,"details":7}}', RpcError("internal")),
        (
            b'{"error":{"code":"not_found","message":"m","details":'
            b'[1,{"type":"t","value":"A"},{"type":"t","value":"CAU","debug":{}},{"type":"u","value":"+/8="}]}}',
            RpcError("not_found", "m", (Detail("t", b"\x08\x05"), Detail("u", b"\xfb\xff"))),
        ),
    ],
)
def test_only_an_error_key_means_failure(payload, error):
    assert connect.read_end(payload) == error


@pytest.mark.parametrize("payload", [b"", b"{", b"[]", b'{"a":"\xff"}', b'{"a":' + b"[" * 100_000], ids=range(5))
def test_an_end_frame_that_is_no_json_object_is_a_protocol_error(payload):
    with pytest.raises(AppError, match="PROTOCOL_ERROR"):
        connect.read_end(payload)


def test_errors_are_written_as_connect_spells_them():
    error = RpcError("not_found", "m", (Detail("t", b"\x08\x05"),))
    body = b'{"code":"not_found","message":"m","details":[{"type":"t","value":"CAU"}]}'
    assert connect.encode_error(error) == body
    assert connect.read_error(body) == error
    assert connect.encode_end(error) == flagged(2, b'{"error":' + body + b"}")
    assert connect.encode_end() == flagged(2, b"{}")


@pytest.mark.parametrize("body", [b"<html>", b"{}", b'{"code":502}'])
def test_another_servers_error_body_is_not_taken_for_connects(body):
    assert connect.read_error(body) is None
