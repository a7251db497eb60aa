import gzip
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ocx
from ocx.framing.inflate import Inflater
from ocx.framing.ndjson import NdjsonParser
from ocx.framing.sse import SseParser, encode_sse

PIECES = st.lists(st.sampled_from([b"data:", b"data: {", b"event: e", b":", b" ", b"x", b"\r", b"\n", b"\xef\xbb\xbf"]))


def frames(parser, chunks):
    return [frame for chunk in chunks for frame in parser.feed(chunk)] + parser.close()


def by_the_standard(body):
    """The WHATWG algorithm, a line at a time, with a last unterminated event kept."""
    name, data = None, []
    for line in [*body.removeprefix(b"\xef\xbb\xbf").splitlines(), b""]:
        field, _, value = line.partition(b":")
        if not line:
            if b"".join(data).strip():
                yield name, b"\n".join(data)
            name, data = None, []
        elif field == b"data":
            data.append(value.removeprefix(b" "))
        elif field == b"event":
            name = value.strip()


@given(PIECES.map(b"".join), st.lists(st.integers(0, 60)))
def test_sse_follows_the_standard_wherever_reads_split(body, offsets):
    chunks = [body[start:end] for start, end in pairwise([0, *sorted(offsets), None])]
    assert [frame for frame in frames(SseParser(), chunks) if frame[1]] == list(by_the_standard(body))


async def test_the_public_parser_gives_text_and_skips_keep_alives():
    async def chunks():
        for byte in b": ping\r\n\r\n" + encode_sse("a\u2028é\nb".encode(), "note") + b"data:last":
            yield bytes([byte])

    assert [event async for event in ocx.parse_sse_stream(chunks())] == [("note", "a\u2028é\nb"), (None, "last")]


def test_ndjson_lines_survive_a_split_inside_a_character():
    body = '{"a":"é"}\r\n\n{"b":1}'.encode()
    assert frames(NdjsonParser(), [body[:7], body[7:]]) == ['{"a":"é"}'.encode(), b"", b'{"b":1}']


@pytest.mark.parametrize("parser", [SseParser, NdjsonParser])
@pytest.mark.parametrize("chunks", [[b"x" * 60] * 2, [b"x" * 120 + b"\n\n"]])
def test_a_frame_past_the_limit_is_refused(parser, chunks):
    with pytest.raises(ocx.AppError, match=r"PROTOCOL_ERROR.*limit"):
        frames(parser(limit=100), chunks)


def test_inflating_gives_bounded_pieces_and_reads_every_member():
    pieces = list(Inflater().feed(gzip.compress(bytes(3_000_000)) + gzip.compress(b"end")))
    assert b"".join(pieces) == bytes(3_000_000) + b"end"
    assert max(map(len, pieces)) <= 256 * 1024
